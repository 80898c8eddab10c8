package io.manto.server.broker;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.core.error.Limits;
import io.manto.log.LogRecord;
import io.manto.log.kafka.Appender;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafka.cluster.Partition;
import kafka.server.ReplicaManager;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.NotLeaderOrFollowerException;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.apache.kafka.server.common.RequestLocal;
import org.apache.kafka.storage.internals.log.AppendOrigin;
import org.apache.kafka.storage.internals.log.LogAppendInfo;
import org.apache.kafka.storage.internals.log.VerificationGuard;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls the method of the embedded broker that a produce request would reach, which saves a socket and four changes of
 * thread. The broker checks, stamps, writes and syncs the record as it does any other. With one replica, that is all
 * that {@code acks=all} means.
 */
final class DirectAppender implements Appender {
    /** A disk can work on several syncs at once. */
    private static final int THREADS = 4;

    private static final int ALL_REPLICAS = -1;
    private static final Duration PATIENCE = Duration.ofMillis(Limits.REQUEST_TIMEOUT_MILLIS);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(20);
    private static final Logger LOG = LoggerFactory.getLogger(DirectAppender.class);

    private final ReplicaManager broker;
    private final List<ExecutorService> threads;

    DirectAppender(ReplicaManager broker) {
        ThreadFactory factory = new ThreadFactoryBuilder()
                .setNameFormat("manto-append-%d")
                .setDaemon(true)
                .build();
        this.broker = broker;
        this.threads = Stream.generate(() -> Executors.newSingleThreadExecutor(factory))
                .limit(THREADS)
                .toList();
    }

    @Override
    public void append(
            TopicPartition partition, byte[] payload, Consumer<LogRecord> onStored, Consumer<Exception> onFailure) {
        try {
            threads.get(partition.partition() % THREADS).execute(() -> {
                LogRecord stored;
                try {
                    stored = storeOnceLeading(partition, payload);
                } catch (RuntimeException e) {
                    onFailure.accept(e);
                    return;
                }
                onStored.accept(stored);
            });
        } catch (RejectedExecutionException e) {
            onFailure.accept(new IllegalStateException("Manto is stopping", e));
        }
    }

    @Override
    public void close() {
        // An interrupt would close the broker's files, so a slow append is left to finish.
        threads.forEach(ExecutorService::shutdown);
        for (ExecutorService thread : threads) {
            if (!Uninterruptibles.awaitTerminationUninterruptibly(thread, PATIENCE)) {
                LOG.warn("An append to the log was still running {} s after the stop", PATIENCE.toSeconds());
            }
        }
    }

    /** After a long pause of the process, the broker gives up leading for a moment, and refuses without writing. */
    private LogRecord storeOnceLeading(TopicPartition name, byte[] payload) {
        long start = System.nanoTime();
        while (true) {
            try {
                return store(name, payload);
            } catch (NotLeaderOrFollowerException e) {
                if (System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw e;
                }
                Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE);
            }
        }
    }

    private LogRecord store(TopicPartition name, byte[] payload) {
        Partition partition = broker.getPartitionOrException(name);
        LogAppendInfo appended = partition.appendRecordsToLeader(
                MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(payload)),
                AppendOrigin.CLIENT,
                ALL_REPLICAS,
                RequestLocal.noCaching(),
                VerificationGuard.SENTINEL);
        // Consumers may be waiting for it.
        partition.tryCompleteDelayedRequests();
        return new LogRecord(appended.firstOffset(), appended.logAppendTime(), payload);
    }
}
