/**
 * Answers reads from a snapshot of a shard's store. Start at {@link io.manto.storage.read.Reads}.
 *
 * <p>Indexes only propose candidates: every row is fetched and tested against the filter, so a choice of plan changes
 * the cost of an answer and never the answer. Each read runs on its caller's thread, and shares nothing.
 */
@NullMarked
package io.manto.storage.read;

import org.jspecify.annotations.NullMarked;
