package io.manto.log.testing;

import io.manto.core.error.MantoException;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.Schedulers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Runs any number of schedulers on the test's thread, in an order that the seed alone decides. Each keeps the order of
 * its own tasks. Time jumps to the next timer when nothing can run. What a task throws, the test gets.
 */
public final class Simulation implements Schedulers {
    /** When every simulation begins: the start of 2025. */
    public static final long START_MICROS = 1_735_689_600_000_000L;

    private static final long PATIENCE_MICROS = 600_000_000;
    private static final int STEP_MICROS = 10;

    private final Random random;
    private final Host main = new Host();
    private final List<Lane> runnable = new ArrayList<>();
    private final TreeSet<Alarm> alarms =
            new TreeSet<>(Comparator.comparingLong(Alarm::dueMicros).thenComparingLong(Alarm::serial));
    private long nowMicros = START_MICROS;
    private long alarmsSet;

    public Simulation(long seed) {
        random = new Random(seed);
    }

    /** The one source of chance, for faults and workloads too. */
    public Random random() {
        return random;
    }

    public long nowMicros() {
        return nowMicros;
    }

    /** A scheduler that never crashes, on the true clock. */
    @Override
    public Scheduler create(String name) {
        return main.create(name);
    }

    /** Schedulers that stop, crash and misjudge the time together, as those of one process do. */
    public Host newHost() {
        return new Host();
    }

    /** Runs until the future is done. If it fails, this throws its {@link MantoException}. */
    public <T> T await(CompletableFuture<T> future) {
        runUntil(future::isDone);
        try {
            return future.join();
        } catch (CompletionException e) {
            throw MantoException.from(e);
        }
    }

    /** Fails if the condition does not come true within ten simulated minutes. */
    public void runUntil(BooleanSupplier condition) {
        long deadline = nowMicros + PATIENCE_MICROS;
        while (!condition.getAsBoolean()) {
            if (nowMicros > deadline || !step(deadline)) {
                throw new AssertionError("The simulation is stuck: what it waits for will not happen");
            }
        }
    }

    public void runFor(long millis) {
        long end = nowMicros + millis * 1000;
        boolean busy = true;
        while (busy && nowMicros <= end) {
            busy = step(end);
        }
        nowMicros = Math.max(nowMicros, end);
    }

    /** Runs one task. False if there is none, now or on a timer. */
    public boolean step() {
        return step(Long.MAX_VALUE);
    }

    private boolean step(long latestMicros) {
        while (!alarms.isEmpty() && alarms.first().dueMicros() <= (runnable.isEmpty() ? latestMicros : nowMicros)) {
            Alarm alarm = alarms.pollFirst();
            nowMicros = Math.max(nowMicros, alarm.dueMicros());
            alarm.action().run();
        }
        if (runnable.isEmpty()) {
            return false;
        }
        nowMicros += random.nextInt(STEP_MICROS) + 1;
        runnable.remove(random.nextInt(runnable.size())).runNext();
        return true;
    }

    private Alarm setAlarm(long dueMicros, Runnable action) {
        Alarm alarm = new Alarm(dueMicros, alarmsSet++, action);
        alarms.add(alarm);
        return alarm;
    }

    private record Alarm(long dueMicros, long serial, Runnable action) {}

    /** One simulated process. */
    public final class Host implements Schedulers {
        private boolean crashed;
        private long pausedUntilMicros;
        private long skewMicros;

        private Host() {}

        @Override
        public Scheduler create(String name) {
            return new Lane(this);
        }

        /** None of its tasks or timers will ever run. */
        public void crash() {
            crashed = true;
        }

        /** Its tasks wait, and then carry on as if nothing had happened. */
        public void pause(long millis) {
            pausedUntilMicros = nowMicros + millis * 1000;
        }

        /** Sets its clock ahead of the true one or, if negative, behind. */
        public void skewClock(long millis) {
            skewMicros = millis * 1000;
        }
    }

    private final class Lane implements Scheduler {
        private final Host host;
        private final Queue<Runnable> tasks = new ArrayDeque<>();

        Lane(Host host) {
            this.host = host;
        }

        @Override
        public long nowMicros() {
            return nowMicros + host.skewMicros;
        }

        @Override
        public void execute(Runnable task) {
            if (!host.crashed && tasks.add(task) && tasks.size() == 1) {
                runnable.add(this);
            }
        }

        @Override
        public Timer schedule(long delayMillis, Runnable task) {
            AtomicBoolean cancelled = new AtomicBoolean();
            Alarm alarm = setAlarm(
                    nowMicros + delayMillis * 1000,
                    () -> execute(() -> {
                        if (!cancelled.get()) {
                            task.run();
                        }
                    }));
            return () -> {
                alarms.remove(alarm);
                cancelled.set(true);
            };
        }

        void runNext() {
            if (host.crashed) {
                tasks.clear();
            } else if (host.pausedUntilMicros > nowMicros) {
                setAlarm(host.pausedUntilMicros, () -> runnable.add(this));
            } else {
                Runnable task = tasks.remove();
                if (!tasks.isEmpty()) {
                    runnable.add(this);
                }
                task.run();
            }
        }
    }
}
