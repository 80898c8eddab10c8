package io.manto.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.manto.server.faults.Switchboard.Link;
import io.manto.server.local.Child;
import io.manto.server.local.LocalCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Does the faults, to no process but those of its cluster, and undoes them. */
record Injector(LocalCluster cluster, Path directory, Switchboard switchboard, Health health) {
    /** When a fault began, when it was undone, and when its target was fully back, on the history's clock. */
    record Episode(Fault fault, long start, long undone, long rejoined) {}

    List<Episode> run(List<List<Fault>> lanes) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Episode> episodes = new ArrayList<>();
            for (Future<List<Episode>> lane :
                    threads.invokeAll(lanes.stream().map(this::lane).toList())) {
                episodes.addAll(lane.get());
            }
            return episodes;
        } finally {
            threads.shutdownNow();
        }
    }

    Episode inject(Fault fault) throws IOException, InterruptedException {
        Child target = cluster.child(fault.target());
        assertThat(target.isAlive())
                .as("%s runs before %s", target.name(), fault)
                .isTrue();
        long start = System.nanoTime();
        switch (fault.kind()) {
            case KILL, WIPE -> restart(target, fault);
            case PAUSE -> pause(target, fault);
            case CUT_FROM_KAFKA -> cutFromKafka(fault);
            case CUT_FROM_CALLERS -> cut(link -> link.to().equals(target.name()), fault);
        }
        long undone = System.nanoTime();
        Child.awaitReady(List.of(target));
        health.awaitRejoined(target.name());
        return new Episode(fault, start, undone, System.nanoTime());
    }

    private Callable<List<Episode>> lane(List<Fault> faults) {
        return () -> {
            List<Episode> episodes = new ArrayList<>();
            for (Fault fault : faults) {
                episodes.add(inject(fault));
            }
            return episodes;
        };
    }

    private void restart(Child target, Fault fault) throws IOException, InterruptedException {
        target.kill();
        if (fault.kind() == Fault.Kind.WIPE) {
            MoreFiles.deleteRecursively(directory.resolve(target.name()), RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Thread.sleep(fault.duration().toMillis());
        target.start();
    }

    private static void pause(Child target, Fault fault) throws IOException, InterruptedException {
        signal("STOP", target);
        try {
            Thread.sleep(fault.duration().toMillis());
        } finally {
            signal("CONT", target);
        }
    }

    private void cutFromKafka(Fault fault) throws InterruptedException {
        String name = fault.target();
        Predicate<Link> outgoing =
                link -> link.from().equals(name) && !link.to().equals(name);
        Predicate<Link> fromOtherBrokers = link -> link.to().equals(name)
                && Switchboard.isBroker(link.from())
                && !link.from().equals(name);
        assertThat(switchboard.hasCarried(outgoing))
                .as("the switchboard can tell the calls of %s", name)
                .isTrue();
        cut(outgoing.or(fromOtherBrokers), fault);
    }

    private void cut(Predicate<Link> links, Fault fault) throws InterruptedException {
        Runnable mend = switchboard.cut(links);
        try {
            Thread.sleep(fault.duration().toMillis());
        } finally {
            mend.run();
        }
    }

    private static void signal(String signal, Child target) throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + signal + " " + target.pid()).start();
        assertThat(kill.waitFor()).isZero();
    }
}
