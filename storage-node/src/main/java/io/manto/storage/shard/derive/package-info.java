/**
 * What follows from a change of a row: local index entries, and changes in the outboxes for views and global indexes.
 * Builds do the same for the rows that were there before. Start at {@link io.manto.storage.shard.derive.Dependents}. Only
 * the applier's thread comes here.
 */
@NullMarked
package io.manto.storage.shard.derive;

import org.jspecify.annotations.NullMarked;
