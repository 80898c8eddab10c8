package io.manto.cql.term;

import io.manto.core.schema.Column;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.cql.function.ScalarFunction;
import java.util.List;
import java.util.stream.Collectors;

/** The place that a term's value goes. It types the term, and names a bind marker there as Cassandra does. */
public record Receiver(String name, CqlType type, List<Column> columns) {
    public Receiver(String name, CqlType type) {
        this(name, type, List.of());
    }

    /** The tuple that a relation on several columns takes. Its fields go by the names of the {@link #columns}. */
    public static Receiver of(List<Column> columns) {
        return new Receiver(
                columns.stream().map(Column::name).collect(Collectors.joining(",", "(", ")")),
                new TupleType(columns.stream().map(Column::type).toList()),
                columns);
    }

    public static Receiver of(Column column) {
        return new Receiver(column.name(), column.type());
    }

    static Receiver ofArgument(ScalarFunction function, int index) {
        String name =
                switch (function.name()) {
                    case "+" -> "_add";
                    case "-" -> "_substract";
                    case "*" -> "_multiply";
                    case "/" -> "_divide";
                    case "%" -> "_modulo";
                    default -> function.name();
                };
        return new Receiver(
                "arg" + index + "(system." + name + ")",
                function.parameterTypes().get(index));
    }

    /** A key of this map. */
    public Receiver key() {
        return new Receiver("key(" + name + ")", type.subtypes().get(0));
    }

    /** A value of this map, or an element of this list or set. */
    public Receiver value() {
        List<CqlType> subtypes = type.subtypes();
        return new Receiver("value(" + name + ")", subtypes.get(subtypes.size() - 1));
    }

    /** A position in this list. */
    public Receiver index() {
        return new Receiver("idx(" + name + ")", ScalarType.INT);
    }

    /** A field of this tuple or user type. */
    public Receiver field(int index) {
        if (!columns.isEmpty()) {
            return of(columns.get(index));
        }
        String suffix = type instanceof UserType user ? "." + user.fieldNames().get(index) : "[" + index + "]";
        return new Receiver(name + suffix, type.subtypes().get(index));
    }

    /** The list that {@code IN ?} binds. */
    public Receiver in() {
        return new Receiver(columns.isEmpty() ? "in(" + name + ")" : "in" + name, new ListType(type.freeze(), false));
    }
}
