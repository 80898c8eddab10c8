/**
 * Sources: Kafka topics that feed tables, exactly once. {@link io.manto.ingest.source.Session} is the algorithm, and
 * {@link io.manto.ingest.source.Position} is what it stores. Each source has a thread of its own, which blocks and owns
 * all of its state; the couriers of all sources share one scheduler.
 */
@NullMarked
package io.manto.ingest.source;

import org.jspecify.annotations.NullMarked;
