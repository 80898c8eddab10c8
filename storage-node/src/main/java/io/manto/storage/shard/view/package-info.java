/**
 * The receiving end of a view: its rows, and the running totals of its groups. Start at {@link
 * io.manto.storage.shard.view.StoredView}. Only the applier's thread comes here.
 */
@NullMarked
package io.manto.storage.shard.view;

import org.jspecify.annotations.NullMarked;
