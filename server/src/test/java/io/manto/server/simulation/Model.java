package io.manto.server.simulation;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table as Cassandra's rules define it: a set of timestamped effects, whose order of arrival does not matter. No two
 * statements have the same timestamp.
 */
final class Model {
    static final String LIVENESS = "";

    /** A static row has the clustering -1, -1. */
    record Key(int p, int c, int d) {
        Key statics() {
            return new Key(p, -1, -1);
        }
    }

    sealed interface Effect {}

    /** A null value is a tombstone, or a value that has expired. The element is empty for a whole value. */
    record Put(Key key, String column, String element, String value, long timestamp) implements Effect {}

    /** Deletes rows or, if it names one, a whole column of theirs. */
    record Erase(Predicate<Key> rows, Optional<String> column, long timestamp) implements Effect {
        boolean covers(Put put) {
            return timestamp >= put.timestamp()
                    && rows.test(put.key())
                    && column.map(put.column()::equals).orElse(true);
        }
    }

    private Model() {}

    /** What a scan gives, in no order. Column {@code wa} is the write time of {@code a}. */
    static List<Answer> rows(List<Effect> effects) {
        Map<Key, List<Put>> live = liveCells(effects).collect(Collectors.groupingBy(Put::key));
        List<Answer> rows = new ArrayList<>();
        live.forEach((key, cells) -> {
            SortedMap<String, String> values = values(live.getOrDefault(key.statics(), List.of()));
            values.put("p", Integer.toString(key.p()));
            if (!key.equals(key.statics())) {
                values.putAll(values(cells));
                values.putAll(Map.of("c", Integer.toString(key.c()), "d", Integer.toString(key.d())));
                rows.add(new Answer(values));
            } else if (live.keySet().stream()
                            .filter(other -> other.p() == key.p())
                            .count()
                    == 1) {
                rows.add(new Answer(values));
            }
        });
        return rows;
    }

    private static Stream<Put> liveCells(List<Effect> effects) {
        Map<List<?>, Put> latest = new HashMap<>();
        for (Put put : Iterables.filter(effects, Put.class)) {
            latest.merge(
                    List.of(put.key(), put.column(), put.element()),
                    put,
                    BinaryOperator.maxBy(Comparator.comparingLong(Put::timestamp)));
        }
        List<Erase> erasures = ImmutableList.copyOf(Iterables.filter(effects, Erase.class));
        return latest.values().stream()
                .filter(put -> put.value() != null && erasures.stream().noneMatch(erase -> erase.covers(put)))
                .sorted(Comparator.comparing(Put::element));
    }

    private static SortedMap<String, String> values(List<Put> cells) {
        SortedMap<String, String> values = new TreeMap<>();
        for (Put cell : cells) {
            if (cell.element().isEmpty()) {
                values.put(cell.column(), cell.value());
            } else {
                values.merge(
                        cell.column(), '{' + cell.value() + '}', (first, next) -> (first + next).replace("}{", ", "));
            }
            if (cell.column().equals("a")) {
                values.put("wa", Long.toString(cell.timestamp()));
            }
        }
        values.remove(LIVENESS);
        return values;
    }
}
