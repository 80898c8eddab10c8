/**
 * Delivers the shards' outboxes, and tells readers when that has caught up. Each service has one scheduler for all its
 * streams.
 */
@NullMarked
package io.manto.delivery.feed;

import org.jspecify.annotations.NullMarked;
