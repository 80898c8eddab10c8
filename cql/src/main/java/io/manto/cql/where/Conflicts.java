package io.manto.cql.where;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cassandra's rules on which restrictions of one column may be joined by AND. */
final class Conflicts {
    private Conflicts() {}

    /** An index answers any combination of restrictions on a column that is no part of the key. */
    static void checkUnlessIndexed(Table table, List<Restriction> restrictions) {
        check(
                table,
                restrictions.stream()
                        .filter(restriction -> !isIndexed(table, restriction))
                        .toList());
    }

    private static boolean isIndexed(Table table, Restriction restriction) {
        return restriction instanceof Restriction.OnColumn single
                && !single.column().isPrimaryKey()
                && !single.column().type().isCollection()
                && table.indexes().stream()
                        .anyMatch(index -> index.columnId() == single.column().id());
    }

    static void check(Table table, List<Restriction> restrictions) {
        Map<String, Map<Role, Restriction>> bySubject = new HashMap<>();
        for (Restriction restriction : restrictions) {
            Role role = Role.of(restriction);
            if (role == Role.FILTER) {
                continue;
            }
            if (restriction instanceof Restriction.Token) {
                // No column's name is empty.
                add(
                        bySubject.computeIfAbsent("", name -> new EnumMap<>(Role.class)),
                        Restriction.namesOf(table.partitionKey()),
                        role,
                        restriction);
            }
            for (Column column : restriction.columns()) {
                add(
                        bySubject.computeIfAbsent(column.name(), name -> new EnumMap<>(Role.class)),
                        column.name(),
                        role,
                        restriction);
            }
        }
    }

    private static void add(Map<Role, Restriction> earlier, String subject, Role role, Restriction restriction) {
        earlier.forEach((earlierRole, other) -> {
            if (earlierRole.namesValues()) {
                throw INVALID.exception(
                        "%s cannot be restricted by more than one relation if it includes %s",
                        subject, earlierRole == Role.IN ? "a IN" : "an Equal");
            }
            if (earlierRole == Role.CONTAINS && role != Role.CONTAINS) {
                throw INVALID.exception(
                        "Collection column %s can only be restricted by CONTAINS, CONTAINS KEY, or map-entry equality",
                        subject);
            }
            if (earlierRole.isBound()) {
                checkBeside(other, subject, restriction);
            }
        });
        earlier.put(role, restriction);
    }

    private static void checkBeside(Restriction bound, String subject, Restriction restriction) {
        Role role = Role.of(restriction);
        if (!role.isBound()) {
            throw INVALID.exception(
                    "Column \"%s\" cannot be restricted by both an equality and an inequality relation", subject);
        }
        if (!bound.columns().isEmpty()
                && !bound.columns().get(0).equals(restriction.columns().get(0))) {
            throw INVALID.exception(
                    "Column \"%s\" cannot be restricted by two inequalities not starting with the same column",
                    subject);
        }
        if (role == Role.of(bound)) {
            throw INVALID.exception(
                    "More than one restriction was found for the %s bound on %s",
                    role == Role.START ? "start" : "end", subject);
        }
    }
}
