package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.manto.core.schema.Column;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.Ordering;
import io.manto.cql.syntax.PrimaryKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of a PRIMARY KEY and its CLUSTERING ORDER, which tables and views share. */
final class KeyColumns {
    private KeyColumns() {}

    /**
     * The key's columns in their new roles.
     *
     * @param owner the table or view, as messages name it
     * @param candidates by name. One that is already descending stays so, unless an order is given.
     */
    static List<Column> of(PrimaryKey key, List<Ordering> order, Map<String, Column> candidates, String owner) {
        List<Column> columns = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String name : Iterables.concat(key.partition(), key.clustering())) {
            Column column = candidates.get(name);
            if (column == null) {
                throw INVALID.exception("Unknown column '%s' referenced in PRIMARY KEY for %s", name, owner);
            }
            if (!seen.add(name)) {
                throw INVALID.exception("Duplicate column '%s' in PRIMARY KEY clause for %s", name, owner);
            }
            checkType(column);
            int position = columns.size() - key.partition().size();
            columns.add(
                    position < 0
                            ? Column.partitionKey(column.id(), name, column.type(), columns.size())
                            : Column.clustering(
                                    column.id(),
                                    name,
                                    column.type(),
                                    position,
                                    position < order.size()
                                            ? order.get(position).descending()
                                            : column.descending()));
        }
        checkOrder(key.clustering(), order.stream().map(Ordering::column).toList(), owner);
        return columns;
    }

    private static void checkType(Column column) {
        CqlType type = column.type();
        if (type.isMultiCell()) {
            throw INVALID.exception(
                    "Invalid non-frozen %s type %s for PRIMARY KEY column '%s'",
                    type.isCollection() ? "collection" : "user-defined", type.toCql(), column.name());
        }
        if (type == ScalarType.COUNTER || type.referencesDuration()) {
            throw INVALID.exception(
                    "%s type is not supported for PRIMARY KEY column '%s'",
                    type == ScalarType.COUNTER ? "counter" : "duration", column.name());
        }
        if (column.isStatic()) {
            throw INVALID.exception("Static column '%s' cannot be part of the PRIMARY KEY", column.name());
        }
    }

    private static void checkOrder(List<String> clustering, List<String> ordered, String owner) {
        Set<String> distinct = new LinkedHashSet<>();
        for (String name : ordered) {
            if (!distinct.add(name)) {
                throw INVALID.exception("Duplicate column '%s' in CLUSTERING ORDER BY clause for %s", name, owner);
            }
        }
        Set<String> others = Sets.difference(distinct, Set.copyOf(clustering));
        if (!others.isEmpty()) {
            throw INVALID.exception(
                    "Only clustering key columns can be defined in CLUSTERING ORDER directive: %s are not clustering columns",
                    others);
        }
        for (int i = 0; i < ordered.size(); i++) {
            String expected = clustering.get(i);
            if (!distinct.contains(expected)) {
                throw INVALID.exception("Missing CLUSTERING ORDER for column %s", expected);
            }
            if (!ordered.get(i).equals(expected)) {
                throw INVALID.exception(
                        "The order of columns in the CLUSTERING ORDER directive must match that of the clustering"
                                + " columns (%s must appear before %s)",
                        expected, ordered.get(i));
            }
        }
    }
}
