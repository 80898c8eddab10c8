/**
 * Bounds the memory that a topic's records take as they are inflated, which Kafka's consumer does not. All of it runs on
 * the thread that polls.
 */
@NullMarked
package io.manto.ingest.source.inflate;

import org.jspecify.annotations.NullMarked;
