/**
 * The storage node: it feeds each shard its log, and serves reads once they are fresh. Start at {@link
 * io.manto.storage.node.StorageNode}. A shard has three schedulers: one applies records, one serves the calls that had
 * to wait, and one flushes and merges.
 */
@NullMarked
package io.manto.storage.node;

import org.jspecify.annotations.NullMarked;
