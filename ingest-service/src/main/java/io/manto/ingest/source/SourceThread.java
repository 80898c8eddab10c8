package io.manto.ingest.source;

import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.time.Duration;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one session of a source after another. Starting afresh is the one cure for all that can go wrong. */
final class SourceThread {
    private static final Logger LOG = LoggerFactory.getLogger(SourceThread.class);
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    /** A new topic takes a moment to be known, and a partition to change hands. Only a failure that lasts is told. */
    private static final int FIRST_REPORTED_FAILURE = 3;

    private final Assignment assignment;
    private final Thread thread;
    private volatile boolean stopped;
    private int failures;
    private @Nullable String reported;

    private SourceThread(Assignment assignment) {
        this.assignment = assignment;
        thread = new Thread(this::run, "source-" + assignment.name());
        thread.setDaemon(true);
    }

    static SourceThread start(Assignment assignment) {
        SourceThread started = new SourceThread(assignment);
        started.thread.start();
        return started;
    }

    /** It is as safe as a crash, and does not wait. */
    void stop() {
        stopped = true;
        thread.interrupt();
    }

    void awaitStopped() {
        Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(Blocking.PATIENCE_SECONDS));
    }

    private void run() {
        while (!stopped) {
            Ledger ledger = null;
            try {
                ledger = new Ledger(assignment.context(), assignment.source());
                runSession(ledger);
            } catch (RuntimeException e) {
                recover(explain(e), ledger);
            }
        }
    }

    private void runSession(Ledger ledger) {
        try (Session session = new Session(assignment, ledger)) {
            while (!stopped && session.step()) {
                if (session.isHealthy()) {
                    failures = 0;
                    reported = null;
                }
            }
        }
    }

    private void recover(MantoException failure, @Nullable Ledger ledger) {
        if (!stopped && !assignment.isDropped() && ++failures >= FIRST_REPORTED_FAILURE) {
            report(failure, ledger);
        }
        try {
            Thread.sleep(stopped ? 0 : Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS * failures * failures));
        } catch (InterruptedException e) {
            stopped = true;
        }
    }

    private void report(MantoException failure, @Nullable Ledger ledger) {
        if (!failure.getMessage().equals(reported)) {
            reported = failure.getMessage();
            Throwable trace = failure.code() == ErrorCode.INTERNAL ? failure : null;
            LOG.warn("The source {} is held up, and will try again: {}", assignment.name(), reported, trace);
        }
        try {
            if (ledger != null) {
                ledger.saveFailure(failure.getMessage());
            }
        } catch (RuntimeException e) {
            LOG.debug("The failure of the source {} could not be stored", assignment.name(), e);
        }
    }

    private static MantoException explain(RuntimeException failure) {
        return failure instanceof KafkaException
                ? new MantoException(ErrorCode.UNAVAILABLE, "Kafka: " + failure.getMessage(), failure)
                : MantoException.from(failure);
    }
}
