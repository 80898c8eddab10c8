package io.manto.server.faults;

import static io.manto.server.faults.Fault.Kind.CUT_FROM_CALLERS;
import static io.manto.server.faults.Fault.Kind.CUT_FROM_KAFKA;
import static io.manto.server.faults.Fault.Kind.KILL;
import static io.manto.server.faults.Fault.Kind.PAUSE;
import static io.manto.server.faults.Fault.Kind.WIPE;

import io.manto.server.faults.Fault.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The faults of a run, which the seed alone decides. They go in lanes that run side by side, each with one fault at a
 * time, so that at most one broker and one storage node are ever out.
 */
final class Schedule {
    /** Longer than it takes the cluster to notice, so that a recovery is its own doing. */
    private static final Duration LONG = Duration.ofSeconds(7);

    /** For the short run. What is not killed is out for long enough to be given up. The wipe comes once the log is trimmed. */
    static final List<List<Fault>> FEW = List.of(
            List.of(new Fault(KILL, "broker-0", Duration.ZERO)),
            List.of(
                    new Fault(CUT_FROM_KAFKA, "storage-0", Duration.ofSeconds(5)),
                    new Fault(KILL, "storage-0", Duration.ZERO),
                    new Fault(WIPE, "storage-1", Duration.ZERO)),
            List.of(new Fault(PAUSE, "gateway-1", LONG), new Fault(CUT_FROM_KAFKA, "view-0", Duration.ofSeconds(5))));

    private static final List<Lane> LANES = List.of(
            new Lane(List.of("broker"), List.of(KILL, PAUSE, CUT_FROM_KAFKA, CUT_FROM_CALLERS), LONG),
            new Lane(List.of("storage"), List.of(KILL, PAUSE, WIPE, CUT_FROM_KAFKA, CUT_FROM_CALLERS), LONG),
            new Lane(List.of("gateway"), List.of(KILL, PAUSE, CUT_FROM_KAFKA), LONG),
            new Lane(List.of("ingest", "index", "view"), List.of(KILL, PAUSE, CUT_FROM_KAFKA), Duration.ofSeconds(5)));

    private final Random random;
    private final List<String> processes;

    private record Lane(List<String> roles, List<Kind> kinds, Duration longest) {}

    Schedule(long seed, List<String> processes) {
        this.random = new Random(seed);
        this.processes = processes;
    }

    /** Every kind of fault once, in one lane, to time recoveries by. */
    List<Fault> oneAtATime() {
        return LANES.stream()
                .flatMap(lane -> round(lane).stream())
                .map(fault -> new Fault(fault.kind(), fault.target(), LONG))
                .toList();
    }

    /** Every kind of fault at least once, and at least this many in all. */
    List<List<Fault>> sideBySide(int count) {
        int share = (count + LANES.size() - 1) / LANES.size();
        return LANES.stream()
                .map(lane -> Stream.generate(() -> round(lane))
                        .flatMap(List::stream)
                        .limit(Math.max(
                                share, lane.roles().size() * lane.kinds().size()))
                        .toList())
                .toList();
    }

    private List<Fault> round(Lane lane) {
        List<Fault> faults = new ArrayList<>();
        for (String role : lane.roles()) {
            List<String> targets =
                    processes.stream().filter(name -> name.startsWith(role)).toList();
            for (Kind kind : lane.kinds()) {
                String target = targets.get(random.nextInt(targets.size()));
                faults.add(new Fault(
                        kind,
                        target,
                        Duration.ofMillis(random.nextLong(lane.longest().toMillis()))));
            }
        }
        Collections.shuffle(faults, random);
        return faults;
    }
}
