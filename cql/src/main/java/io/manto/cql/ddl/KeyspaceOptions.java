package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.CONFIGURATION;

import com.google.common.primitives.Ints;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.cql.syntax.Options;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks a keyspace's options and brings them to the form in which Cassandra shows them. */
public final class KeyspaceOptions {
    /** The one data center that drivers are told of. */
    public static final String DATA_CENTER = "datacenter1";
    /** What a strategy's short name stands for. */
    public static final String STRATEGY_PACKAGE = "org.apache.cassandra.locator.";

    private static final String REPLICATION = "replication";
    private static final String DURABLE_WRITES = "durable_writes";
    private static final String CLASS = "class";
    private static final String FACTOR = "replication_factor";

    private KeyspaceOptions() {}

    /** The keyspace with the options that were written. */
    static Keyspace apply(Options options, Keyspace keyspace, Scope scope) {
        OptionReader reader = new OptionReader(options, Set.of(REPLICATION, DURABLE_WRITES));
        Map<String, String> replication = reader.map(REPLICATION)
                .map(written -> replication(written, keyspace, scope))
                .orElse(keyspace.replication());
        if (replication.isEmpty()) {
            throw ErrorCode.INVALID.exception("Missing mandatory option '%s'", REPLICATION);
        }
        boolean durable = reader.text(DURABLE_WRITES)
                .map(text -> OptionReader.flag(DURABLE_WRITES, text))
                .orElse(keyspace.durableWrites());
        return new Keyspace(keyspace.id(), keyspace.name(), replication, durable, keyspace.types());
    }

    private static Map<String, String> replication(Map<String, String> written, Keyspace keyspace, Scope scope) {
        Map<String, String> options = new TreeMap<>(written);
        String strategy = options.remove(CLASS);
        if (strategy == null) {
            throw CONFIGURATION.exception("Missing replication strategy class");
        }
        String className = strategy.contains(".") ? strategy : STRATEGY_PACKAGE + strategy;
        switch (className) {
            case STRATEGY_PACKAGE + "SimpleStrategy" -> simple(options, keyspace);
            case STRATEGY_PACKAGE + "NetworkTopologyStrategy" -> byDataCenter(options, scope);
            case STRATEGY_PACKAGE + "LocalStrategy" ->
                throw ErrorCode.INVALID.exception(
                        "Unable to use given strategy class: LocalStrategy is reserved for internal use.");
            default -> throw CONFIGURATION.exception("Unable to find replication strategy class '%s'", className);
        }
        options.values().forEach(KeyspaceOptions::checkFactor);
        options.put(CLASS, className);
        return options;
    }

    private static void simple(Map<String, String> options, Keyspace keyspace) {
        options.putIfAbsent(FACTOR, keyspace.replication().getOrDefault(FACTOR, "1"));
        for (String option : options.keySet()) {
            if (!option.equals(FACTOR)) {
                throw CONFIGURATION.exception(
                        "Unrecognized strategy option {%s} passed to SimpleStrategy for keyspace %s",
                        option, keyspace.name());
            }
        }
    }

    /** Other data centers are accepted, so that a schema from another cluster loads as it is. */
    private static void byDataCenter(Map<String, String> options, Scope scope) {
        String everywhere = options.remove(FACTOR);
        if (everywhere != null || options.isEmpty()) {
            options.putIfAbsent(DATA_CENTER, everywhere == null ? "1" : everywhere);
        }
        if (!options.containsKey(DATA_CENTER)) {
            scope.warn(
                    "Replication options have no effect. Drivers must name " + DATA_CENTER + " as their data center");
        }
    }

    private static void checkFactor(String text) {
        Integer factor = Ints.tryParse(text);
        if (factor == null || factor < 0) {
            throw CONFIGURATION.exception("Replication factor must be non-negative, found %s", text);
        }
    }
}
