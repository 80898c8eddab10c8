/**
 * One shard's ordered map from bytes to bytes: a write buffer over immutable sorted runs, each one LMDB file. It knows
 * nothing of CQL. Start at {@link io.manto.storage.store.Store}.
 *
 * <p>One thread writes, any thread reads a snapshot, and one task at a time on the injected executor flushes and
 * merges.
 */
@NullMarked
package io.manto.storage.store;

import org.jspecify.annotations.NullMarked;
