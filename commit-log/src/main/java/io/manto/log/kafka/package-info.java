/**
 * The logs as Kafka topics. Appends complete on a thread of the {@link io.manto.log.kafka.Appender}. A read completes there too if its record is
 * still in memory, and otherwise on a thread of the reader's own.
 */
@NullMarked
package io.manto.log.kafka;

import org.jspecify.annotations.NullMarked;
