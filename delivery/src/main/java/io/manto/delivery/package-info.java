/**
 * The one engine that carries a stream into shards exactly once; start at {@link io.manto.delivery.Courier}. A stream's
 * state belongs to the scheduler that it is given.
 */
@NullMarked
package io.manto.delivery;

import org.jspecify.annotations.NullMarked;
