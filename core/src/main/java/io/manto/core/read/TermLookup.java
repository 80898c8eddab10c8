package io.manto.core.read;

import io.manto.core.key.KeyRange;

/** Asks the shard of a term for a global index's row keys in {@code keys}, ascending. Fewer than the limit means all. */
public record TermLookup(Freshness freshness, int storageId, byte[] term, KeyRange keys, int limit) {}
