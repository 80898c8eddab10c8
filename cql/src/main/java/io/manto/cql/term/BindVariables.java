package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Expression.BindMarker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The names and types of the bind markers of a statement or batch, which fill in as its terms are compiled. */
public final class BindVariables {
    private final @Nullable ColumnSpec[] specs;

    public BindVariables(int markers) {
        specs = new ColumnSpec[markers];
    }

    /** In the order of the text. Every marker must have been compiled. */
    public List<ColumnSpec> list() {
        List<ColumnSpec> list = new ArrayList<>(specs.length);
        for (ColumnSpec spec : specs) {
            if (spec == null) {
                throw INVALID.exception("Bind marker %d is in a place that cannot take one", list.size() + 1);
            }
            list.add(spec);
        }
        return List.copyOf(list);
    }

    /** Throws {@code INVALID} unless there is one value for each marker. */
    public void check(Bindings bindings) {
        if (bindings.values().size() != specs.length) {
            throw INVALID.exception(
                    "Invalid amount of bind variables: there were %d markers(?) in CQL but %d bound variables",
                    specs.length, bindings.values().size());
        }
    }

    Marker add(BindMarker marker, Table table, Receiver receiver) {
        String name = Objects.requireNonNullElse(marker.name(), receiver.name());
        specs[marker.index()] = new ColumnSpec(table.keyspace(), table.name(), name, receiver.type());
        return new Marker(marker.index(), receiver.type());
    }
}
