package io.manto.server.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.manto.server.faults.Injector.Episode;
import io.manto.server.faults.Operation.Action;
import io.manto.server.faults.Operation.Outcome;
import io.manto.server.terminal.TextTable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What the faults cost the clients. Nothing is asserted of it, since it depends on the machine. */
record Report(List<Operation> operations, List<Episode> allEpisodes) {
    private static final long SLOW_NANOS = Duration.ofSeconds(1).toNanos();

    String actions() {
        TextTable table = new TextTable(List.of("action", "ok", "refused", "timed out or no answer"));
        for (Action action : Action.values()) {
            Stream<String> counts = Stream.of(Outcome.values())
                    .map(outcome -> count(
                            operations.stream(),
                            operation -> operation.action() == action && operation.outcome() == outcome));
            table.add(Stream.concat(Stream.of(action.name()), counts).toList());
        }
        return table.render();
    }

    /**
     * "Recovered" runs from the fault to the end of the last request that failed or took over a second, and "rejoined"
     * from the undoing of the fault until its target was in full service. A faulty gateway's own clients are left out.
     */
    String recoveries(List<Episode> episodes) {
        TextTable table = new TextTable(
                List.of("fault", "times", "recovered, s", "rejoined, s", "reads", "failed reads", "failed writes"));
        episodes.stream()
                .collect(groupingBy(episode -> episode.fault().category(), TreeMap::new, toList()))
                .forEach((category, alike) -> table.add(List.of(
                        category,
                        Integer.toString(alike.size()),
                        worst(alike, this::disturbance),
                        worst(alike, episode -> episode.rejoined() - episode.undone()),
                        count(during(alike), Report::reads),
                        count(during(alike), operation -> reads(operation) && !operation.ok()),
                        count(during(alike), operation -> !reads(operation) && !operation.ok()))));
        return table.render();
    }

    private long disturbance(Episode episode) {
        return during(List.of(episode))
                .filter(operation -> !operation.ok() || operation.end() - operation.start() > SLOW_NANOS)
                .mapToLong(operation -> operation.end() - episode.start())
                .max()
                .orElse(0);
    }

    /** A read that waits for a build is slow without any fault, so those are left out. */
    private Stream<Operation> during(List<Episode> episodes) {
        return episodes.stream()
                .flatMap(episode -> operations.stream().filter(operation -> overlap(operation, episode)))
                .filter(operation -> operation.action() != Action.READ_BUILT && !wentToFaultyGateway(operation));
    }

    private boolean wentToFaultyGateway(Operation operation) {
        return allEpisodes.stream()
                .anyMatch(
                        episode -> episode.fault().target().equals(operation.gateway()) && overlap(operation, episode));
    }

    private static boolean overlap(Operation operation, Episode episode) {
        return operation.end() > episode.start() && operation.start() < episode.rejoined();
    }

    private static boolean reads(Operation operation) {
        return operation.action().reads();
    }

    private static String count(Stream<Operation> operations, Predicate<Operation> counted) {
        return Long.toString(operations.filter(counted).count());
    }

    private static String worst(List<Episode> episodes, ToLongFunction<Episode> nanos) {
        return String.format(
                Locale.ROOT, "%.1f", episodes.stream().mapToLong(nanos).max().orElse(0) / 1e9);
    }
}
