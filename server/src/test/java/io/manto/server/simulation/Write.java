package io.manto.server.simulation;

import io.manto.core.command.Mutation;
import io.manto.core.type.ScalarType;
import io.manto.server.simulation.Model.Effect;
import io.manto.server.simulation.Model.Erase;
import io.manto.server.simulation.Model.Key;
import io.manto.server.simulation.Model.Put;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random statement on a table of {@link Items}, with its effects in the model. Few keys and values make many clashes. */
final class Write {
    static final int NUMBERS = 4;
    static final List<String> TEXTS = List.of("''", "'x'", "'xy'", "'z'");

    static final int PARTITIONS = 6;
    /** A sum that is rounded at each step loses the small ones. */
    private static final double[] FRACTIONS = {0.1, 0.7, 1e100, -1e100, 3e-20};

    private static final int LONG_TTL_SECONDS = 86_400;

    /** More than fits in one parcel. */
    private static final int BULK_BYTES = 1_100_000;

    final List<Effect> effects = new ArrayList<>();
    final List<byte[]> values = new ArrayList<>();
    final long timestamp;
    final String cql;

    private final Random random;
    private final Key key;
    private final int ttl;

    /** The statement names its timestamp unless that is {@link Mutation#NO_TIMESTAMP}. */
    Write(String table, long timestamp, Random random) {
        this.random = random;
        this.timestamp = timestamp;
        key = new Key(random.nextInt(PARTITIONS), random.nextInt(NUMBERS), random.nextInt(2));
        ttl = random.nextInt(5) > 0 ? 0 : random.nextInt(4) > 0 ? 1 + random.nextInt(3) : LONG_TTL_SECONDS;
        cql = switch (random.nextInt(14)) {
            case 0, 1, 2, 3 -> insert(table);
            case 4, 5, 6, 7, 8 -> "UPDATE " + table + using(true) + " SET " + assignment() + whereRow();
            case 9 ->
                "UPDATE " + table + using(true) + " SET s = " + put(key.statics(), "s", orNull(number()))
                        + wherePartition();
            case 10 ->
                "DELETE " + eraseColumn(pick("a", "b", "tags", "attrs", "seq"), timestamp) + " FROM " + table
                        + using(false) + whereRow();
            case 11 -> delete(table, whereRow(), key::equals);
            default -> deleteMany(table);
        };
    }

    /** A statement whose effect depends on the order of the log, and which the model therefore leaves out. */
    static String ordered(String table, Random random) {
        Write write = new Write(table, Mutation.NO_TIMESTAMP, random);
        String update = "UPDATE " + table + write.using(true) + " SET ";
        return write.pick(
                update + "a = " + write.number() + write.whereRow() + " IF a = " + write.number(),
                update + "b = " + write.text() + write.whereRow() + " IF EXISTS",
                update + "seq = seq + [" + write.number() + ']' + write.whereRow(),
                update + "seq = seq - [" + write.number() + ']' + write.whereRow(),
                "DELETE FROM " + table + write.whereRow() + " IF b != " + write.text());
    }

    private String insert(String table) {
        put(key, Model.LIVENESS, "");
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put("p, c, d", key.p() + ", " + key.c() + ", " + key.d());
        for (String column : List.of("a", "b", "f", "tags", "seq")) {
            if (random.nextInt(3) > 0) {
                columns.put(column, assign(column));
            }
        }
        if (random.nextInt(5) == 0) {
            columns.put("s", put(key.statics(), "s", number()));
        }
        return "INSERT INTO %s (%s) VALUES (%s)%s"
                .formatted(
                        table, String.join(", ", columns.keySet()), String.join(", ", columns.values()), using(true));
    }

    private String assignment() {
        String column = random.nextInt(100) == 0 ? "bulk" : pick("a", "a", "b", "b", "f", "tags", "seq");
        String element = number();
        String name = text();
        return switch (random.nextInt(10)) {
            case 0 -> "tags = tags + {" + putElement("tags", element, element) + '}';
            case 1 -> "tags = tags - {" + putElement("tags", element, null) + '}';
            case 2, 3 -> "attrs[" + putElement("attrs", name, name + ": " + element) + "] = " + element;
            case 4 -> "attrs[" + putElement("attrs", name, null) + "] = null";
            default -> column + " = " + assign(column);
        };
    }

    private String assign(String column) {
        return switch (column) {
            case "a" -> put(key, column, orNull(number()));
            case "b" -> put(key, column, orNull(text()));
            case "f" -> put(key, column, Answer.literal(FRACTIONS[random.nextInt(FRACTIONS.length)]));
            case "seq" -> put(key, column, '[' + number() + ", " + number() + ']');
            case "bulk" -> assignBulk();
            default -> {
                eraseColumn(column, timestamp - 1);
                yield Stream.of(number(), number())
                        .map(tag -> putElement(column, tag, tag))
                        .collect(Collectors.joining(", ", "{", "}"));
            }
        };
    }

    private String assignBulk() {
        byte[] bulk = new byte[BULK_BYTES];
        Arrays.fill(bulk, (byte) random.nextInt());
        values.add(bulk);
        put(key, "bulk", Answer.literal(ScalarType.BLOB, bulk));
        return "?";
    }

    private String deleteMany(String table) {
        Predicate<Key> inPartition = other -> other.p() == key.p();
        Predicate<Key> inRows = inPartition.and(other -> other.c() >= 0);
        String where = wherePartition();
        return switch (random.nextInt(6)) {
            case 0 -> delete(table, where, inPartition);
            case 1, 2 -> delete(table, where + " AND c = " + key.c(), inRows.and(other -> other.c() == key.c()));
            case 3 -> delete(table, where + " AND c > " + key.c(), inRows.and(other -> other.c() > key.c()));
            case 4 -> delete(table, where + " AND c <= " + key.c(), inRows.and(other -> other.c() <= key.c()));
            default ->
                delete(
                        table,
                        where + " AND c = " + key.c() + " AND d >= " + key.d(),
                        inRows.and(other -> other.c() == key.c() && other.d() >= key.d()));
        };
    }

    private String delete(String table, String where, Predicate<Key> rows) {
        effects.add(new Erase(rows, Optional.empty(), timestamp));
        return "DELETE FROM " + table + using(false) + where;
    }

    private String eraseColumn(String column, long upTo) {
        effects.add(new Erase(key::equals, Optional.of(column), upTo));
        return column;
    }

    private String put(Key row, String column, String value) {
        effects.add(new Put(row, column, "", expires() ? null : value, timestamp));
        return String.valueOf(value);
    }

    private String putElement(String column, String element, String shown) {
        effects.add(new Put(key, column, element, expires() ? null : shown, timestamp));
        return element;
    }

    private boolean expires() {
        return ttl > 0 && ttl < LONG_TTL_SECONDS;
    }

    private String using(boolean mayExpire) {
        List<String> parts = new ArrayList<>();
        if (timestamp != Mutation.NO_TIMESTAMP) {
            parts.add("TIMESTAMP " + timestamp);
        }
        if (mayExpire && ttl > 0) {
            parts.add("TTL " + ttl);
        }
        return parts.isEmpty() ? "" : " USING " + String.join(" AND ", parts);
    }

    private String wherePartition() {
        return " WHERE p = " + key.p();
    }

    private String whereRow() {
        return wherePartition() + " AND c = " + key.c() + " AND d = " + key.d();
    }

    private String number() {
        return Integer.toString(random.nextInt(NUMBERS));
    }

    private String text() {
        return TEXTS.get(random.nextInt(TEXTS.size()));
    }

    private String orNull(String value) {
        return random.nextInt(6) == 0 ? null : value;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
