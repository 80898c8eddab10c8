package io.manto.cql.select;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.cql.function.Argument;
import io.manto.cql.function.Casts;
import io.manto.cql.function.Fit;
import io.manto.cql.function.Functions;
import io.manto.cql.function.Operators;
import io.manto.cql.function.RunningAverage;
import io.manto.cql.function.ScalarFunction;
import io.manto.cql.syntax.Expression;
import io.manto.cql.term.ExpressionText;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the expressions that read rows, and notes the columns and aggregates that they use. Whatever reads no row is
 * an ordinary term.
 */
final class SelectorCompiler {
    private static final String SELECTION = "[selection]";

    private final Table table;
    private final TermCompiler terms;
    private final Set<Column> inputs = new LinkedHashSet<>();
    private final List<Aggregate> aggregates = new ArrayList<>();

    SelectorCompiler(Table table, TermCompiler terms) {
        this.table = table;
        this.terms = terms;
    }

    static boolean readsRows(Expression expression) {
        return expression instanceof Expression.ColumnName
                || expression instanceof Expression.CountRows
                || (expression instanceof Expression.FunctionCall call
                        && (aggregateOf(call).isPresent()
                                || CellMetadata.named(call.function()).isPresent()))
                || expression.children().stream().anyMatch(SelectorCompiler::readsRows);
    }

    List<Column> inputs() {
        return List.copyOf(inputs);
    }

    List<Aggregate> aggregates() {
        return List.copyOf(aggregates);
    }

    /** The name of the result column. A cast that changes nothing is not shown. */
    String nameOf(Expression expression) {
        if (expression instanceof Expression.Cast cast
                && cast.value() instanceof Expression.ColumnName column
                && table.column(column.name()).type() == terms.resolve(cast.type())) {
            return column.name();
        }
        return new ExpressionText(terms::resolve, SelectorCompiler::nameOfCall).of(expression);
    }

    private static String nameOfCall(Expression.FunctionCall call, String arguments) {
        String keyspace = CellMetadata.named(call.function()).isPresent() ? "" : "system.";
        return countsRows(call) ? "count" : keyspace + call.function().name() + arguments;
    }

    /** {@code expected} settles the type of what has none of its own, such as a literal. */
    Selector compile(Expression expression, @Nullable CqlType expected) {
        if (expression instanceof Expression.ColumnName name) {
            return Selector.of(read(name));
        } else if (expression instanceof Expression.CountRows) {
            return countRows();
        } else if (expression instanceof Expression.FunctionCall call) {
            return call(call, expected);
        } else if (expression instanceof Expression.FieldAccess access) {
            Selector whole = compile(access.value(), null);
            return Parts.field(whole, Parts.fieldIndex(whole.type(), nameOf(access.value()), access.field()));
        } else if (expression instanceof Expression.ElementAccess access) {
            Selector whole = compile(access.collection(), null);
            return Parts.element(whole, bounds(access, whole.type()));
        } else if (expression instanceof Expression.SliceAccess access) {
            Selector whole = compile(access.collection(), null);
            return Parts.slice(whole, bounds(access, whole.type()));
        } else if (expression instanceof Expression.TypeHint hint) {
            return as(hint.value(), terms.resolve(hint.type()).freeze(), nameOf(hint));
        } else if (expression instanceof Expression.Cast cast) {
            return apply(cast, given -> Casts.resolve(given.get(0), (ScalarType) terms.resolve(cast.type())));
        } else if (expression instanceof Expression.Arithmetic arithmetic) {
            return apply(
                    arithmetic,
                    given -> Operators.resolve(arithmetic.operator(), given.get(0), given.get(1), expected));
        } else if (expression instanceof Expression.Negation negation) {
            return apply(negation, given -> Operators.negation(given.get(0), expected));
        } else if (readsRows(expression)) {
            return new CompositeSelectors(this).compile(expression, expected);
        } else if (expected == null) {
            throw cannotInfer(expression);
        }
        return constant(expression, new Receiver(SELECTION, expected));
    }

    /** The expression as a value of exactly this type. */
    Selector as(Expression expression, CqlType type, String name) {
        return convert(compile(expression, type), type, name);
    }

    static Selector convert(Selector selector, CqlType type, String name) {
        if (Fit.of(selector.type(), type) == Fit.NONE) {
            throw ErrorCode.INVALID.exception("Cannot assign value %s to %s of type %s", name, name, type.toCql());
        }
        return new Selector(type, selector.evaluator());
    }

    MantoException cannotInfer(Expression expression) {
        return ErrorCode.INVALID.exception(
                "Cannot infer type for term %s in selection clause (try using a cast to force a type)",
                nameOf(expression));
    }

    private Column read(Expression.ColumnName name) {
        Column column = table.column(name.name());
        inputs.add(column);
        return column;
    }

    private Selector constant(Expression expression, Receiver receiver) {
        return Selector.of(receiver.type(), terms.compile(expression, receiver));
    }

    private Parts.Bounds bounds(Expression access, CqlType collectionType) {
        String name = nameOf(access.children().get(0));
        CqlType type =
                Parts.pathType(collectionType, name, access instanceof Expression.SliceAccess ? "Slice" : "Element");
        Receiver collection = new Receiver(name, collectionType);
        Receiver path = collectionType instanceof MapType ? collection.key() : collection.value();
        if (access instanceof Expression.SliceAccess slice) {
            return new Parts.Bounds(
                    type,
                    slice.from() == null ? null : constant(slice.from(), path),
                    slice.to() == null ? null : constant(slice.to(), path));
        }
        Selector key = constant(((Expression.ElementAccess) access).key(), path);
        return new Parts.Bounds(type, key, key);
    }

    private Selector call(Expression.FunctionCall call, @Nullable CqlType expected) {
        Optional<CellMetadata> metadata = CellMetadata.named(call.function());
        if (metadata.isPresent()) {
            return metadata.get().of(target(call));
        }
        Optional<AggregateFunction> aggregate = aggregateOf(call);
        if (aggregate.isPresent()) {
            return aggregate(aggregate.get(), call);
        }
        if (Set.of("fromjson", "from_json").contains(call.function().name())) {
            throw ErrorCode.INVALID.exception(
                    "%s() cannot be used in the selection clause of a SELECT statement",
                    call.function().name());
        }
        return apply(call, given -> Functions.resolve(call.function(), given, expected, table));
    }

    /** Arguments that read rows bring their types to the choice of overload, and the others take theirs from it. */
    private Selector apply(Expression call, Function<List<Argument>, ScalarFunction> resolver) {
        List<Expression> written = call.children();
        Map<Integer, Selector> typed = new HashMap<>();
        List<Argument> given = new ArrayList<>();
        for (Expression argument : written) {
            Selector selector = readsRows(argument) ? compile(argument, null) : null;
            if (selector != null) {
                typed.put(given.size(), selector);
            }
            given.add(selector == null ? terms.argument(argument) : Argument.of(selector.type(), nameOf(argument)));
        }
        ScalarFunction function = resolver.apply(given);
        List<Selector> arguments = IntStream.range(0, written.size())
                .mapToObj(i -> Objects.requireNonNullElseGet(
                        typed.get(i),
                        () -> constant(
                                written.get(i),
                                new Receiver(
                                        SELECTION, function.parameterTypes().get(i)))))
                .toList();
        return new Selector(
                function.returnType(),
                input -> function.apply(
                        Selector.evaluateAll(arguments, input), input.bindings().environment()));
    }

    private CellMetadata.Target target(Expression.FunctionCall call) {
        Expression part = call.arguments().size() == 1 ? call.arguments().get(0) : call;
        boolean single = part instanceof Expression.ElementAccess || part instanceof Expression.FieldAccess;
        Expression whole = single || part instanceof Expression.SliceAccess
                ? part.children().get(0)
                : part;
        if (!(whole instanceof Expression.ColumnName name)) {
            throw ErrorCode.SYNTAX.exception(
                    "%s takes one column, or an element, slice or field of one", call.function());
        }
        Column column = read(name);
        Parts.Bounds paths = null;
        if (part instanceof Expression.FieldAccess access) {
            paths = Parts.Bounds.ofField(Parts.fieldIndex(column.type(), column.name(), access.field()));
        } else if (!(part instanceof Expression.ColumnName)) {
            paths = bounds(part, column.type());
        }
        return new CellMetadata.Target(column, compile(part, null), paths, single);
    }

    static Optional<AggregateFunction> aggregateOf(Expression.FunctionCall call) {
        String keyspace = call.function().keyspace();
        return keyspace == null || keyspace.equals("system")
                ? AggregateFunction.named(call.function().name())
                : Optional.empty();
    }

    /** {@code count(1)} and its like are spellings of {@code count(*)}. */
    static boolean countsRows(Expression.FunctionCall call) {
        return aggregateOf(call).equals(Optional.of(AggregateFunction.COUNT))
                && call.arguments().size() == 1
                && call.arguments().get(0) instanceof Expression.Literal literal
                && literal.kind() != Expression.Literal.Kind.NULL;
    }

    private Selector aggregate(AggregateFunction function, Expression.FunctionCall call) {
        if (countsRows(call)) {
            return countRows();
        }
        if (call.arguments().size() != 1) {
            throw ErrorCode.INVALID.exception(
                    "Invalid call to function %s, none of its type signatures match: it takes one argument", function);
        }
        Expression written = call.arguments().get(0);
        int before = aggregates.size();
        Selector argument = compile(
                written, readsRows(written) ? null : terms.argument(written).naturalType());
        if (aggregates.size() > before) {
            throw ErrorCode.INVALID.exception("aggregate functions cannot be used as arguments of aggregate functions");
        }
        AggregateCall pushed =
                written instanceof Expression.ColumnName name && !RunningAverage.replaces(function, argument.type())
                        ? new AggregateCall(function, read(name).id())
                        : null;
        return add(new Aggregate(function, argument, pushed));
    }

    private Selector countRows() {
        return add(new Aggregate(
                AggregateFunction.COUNT,
                new Selector(ScalarType.BLOB, input -> Bytes.EMPTY),
                new AggregateCall(AggregateFunction.COUNT, AggregateCall.ROWS)));
    }

    private Selector add(Aggregate aggregate) {
        int index = aggregates.size();
        aggregates.add(aggregate);
        return new Selector(
                aggregate.function().resultType(aggregate.argument().type()),
                input -> input.aggregates().get(index));
    }
}
