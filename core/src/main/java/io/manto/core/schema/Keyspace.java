package io.manto.core.schema;

import com.google.common.collect.ImmutableSortedMap;
import io.manto.core.type.UserType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The replication options are stored and shown, and have no effect. */
public record Keyspace(
        int id, String name, Map<String, String> replication, boolean durableWrites, List<UserType> types)
        implements SchemaObject {
    /** Holds the tables and sources of a restore until all has arrived. CREATE KEYSPACE takes no such name. */
    public static final String UNFINISHED_RESTORE = "unfinished restore";

    public Keyspace {
        replication = ImmutableSortedMap.copyOf(replication);
        types = List.copyOf(types);
    }

    public Optional<UserType> type(String typeName) {
        return types.stream().filter(type -> type.name().equals(typeName)).findFirst();
    }

    public Keyspace withTypes(List<UserType> newTypes) {
        return new Keyspace(id, name, replication, durableWrites, newTypes);
    }
}
