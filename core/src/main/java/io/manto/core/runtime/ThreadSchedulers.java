package io.manto.core.runtime;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Schedulers with a real thread each, on the system clock. */
public final class ThreadSchedulers implements Schedulers, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadSchedulers.class);
    private static final long STOP_MILLIS = 10_000;

    private final List<ScheduledThreadPoolExecutor> executors = new CopyOnWriteArrayList<>();

    @Override
    public Scheduler create(String name) {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
                1,
                new ThreadFactoryBuilder()
                        .setNameFormat("manto-" + name)
                        .setDaemon(true)
                        .build(),
                new ThreadPoolExecutor.DiscardPolicy());
        executor.setRemoveOnCancelPolicy(true);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        executors.add(executor);
        return new OnThread(executor);
    }

    /** Lets the tasks that are due finish, and drops the rest. */
    @Override
    public void close() {
        executors.forEach(ExecutorService::shutdown);
        for (ExecutorService executor : executors) {
            if (!Uninterruptibles.awaitTerminationUninterruptibly(executor, Duration.ofMillis(STOP_MILLIS))) {
                LOG.warn("A task was still running {} ms after the stop", STOP_MILLIS);
            }
        }
    }

    private record OnThread(ScheduledThreadPoolExecutor executor) implements Scheduler {
        @Override
        public long nowMicros() {
            Instant now = Instant.now();
            return now.getEpochSecond() * 1_000_000 + now.getNano() / 1_000;
        }

        @Override
        public void execute(Runnable task) {
            executor.execute(() -> runLogged(task));
        }

        @Override
        public Timer schedule(long delayMillis, Runnable task) {
            ScheduledFuture<?> pending = executor.schedule(() -> runLogged(task), delayMillis, TimeUnit.MILLISECONDS);
            return () -> pending.cancel(false);
        }

        private static void runLogged(Runnable task) {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                LOG.error("A task failed", e);
            }
        }
    }
}
