/**
 * Backups and restores, as streams of bytes. Start at {@link io.manto.gateway.backup.Backups}. A backup is a snapshot of
 * every shard's tables, and a restore delivers it to other shards through their logs. Each takes one call at a time, and
 * has no thread of its own.
 */
@NullMarked
package io.manto.gateway.backup;

import org.jspecify.annotations.NullMarked;
