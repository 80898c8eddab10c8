package io.manto.server.instance;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a member start before its brokers, or during their outage. A refused login or an unsafe topic still ends it. */
final class KafkaWait {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaWait.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private KafkaWait() {}

    /** An attempt that fails must leave nothing running. */
    static <T> T until(Supplier<T> attempt) {
        while (true) {
            try {
                return attempt.get();
            } catch (RuntimeException e) {
                if (!mayPass(e)) {
                    throw e;
                }
                LOG.warn("Waiting for Kafka, and not ready until it answers. {}", e.getMessage());
                Uninterruptibles.sleepUninterruptibly(PAUSE);
            }
        }
    }

    private static boolean mayPass(RuntimeException failure) {
        Throwable cause = Throwables.getRootCause(failure);
        boolean tooFewBrokers = cause instanceof InvalidReplicationFactorException;
        boolean timedOut = cause instanceof MantoException own && own.code() == ErrorCode.UNAVAILABLE;
        return cause instanceof RetriableException || tooFewBrokers || timedOut;
    }
}
