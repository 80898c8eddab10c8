/**
 * Which nodes hold each shard and carry each stream, and how a process comes to do its part. All of it runs on the
 * membership's scheduler, unless a method says otherwise.
 */
@NullMarked
package io.manto.cluster.placement;

import org.jspecify.annotations.NullMarked;
