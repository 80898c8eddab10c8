package io.manto.core.read;

import io.manto.core.row.Row;

/**
 * A row that a read found.
 *
 * @param position its place in the order asked for, as bytes that compare across shards: the row's key, after its term
 *     if the order is an index's
 */
public record FoundRow(byte[] position, Row row) {}
