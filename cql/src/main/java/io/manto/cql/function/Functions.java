package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import io.manto.core.key.Murmur3;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Name;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a built-in scalar function by its name. Those older than Cassandra 5.0 also answer without underscores. */
public final class Functions {
    private static final ImmutableListMultimap<String, ScalarFunction> FIXED = Stream.of(
                    TimeFunctions.all(), FloorFunctions.all(), BlobFunctions.all(), MathFunctions.all())
            .flatMap(List::stream)
            .flatMap(Functions::underBothNames)
            .collect(ImmutableListMultimap.toImmutableListMultimap(ScalarFunction::name, function -> function));

    private static final Map<String, Function<Call, ScalarFunction>> GENERIC =
            ImmutableMap.<String, Function<Call, ScalarFunction>>builder()
                    .putAll(JsonFunctions.all())
                    .putAll(CollectionFunctions.all())
                    .putAll(MaskFunctions.all())
                    .buildOrThrow();

    private Functions() {}

    /**
     * The overload that the arguments select, or {@code INVALID}.
     *
     * @param expected the type of whatever receives the result, if that is known
     * @param table gives {@code token} its parameters
     */
    public static ScalarFunction resolve(Name name, List<Argument> arguments, @Nullable CqlType expected, Table table) {
        List<ScalarFunction> candidates =
                name.keyspace() == null || name.keyspace().equals("system")
                        ? candidates(new Call(name.name(), arguments, expected), table)
                        : List.of();
        if (candidates.isEmpty()) {
            throw INVALID.exception("Unknown function '%s'", name);
        }
        return Overloads.choose(name.name(), candidates, arguments, expected);
    }

    private static List<ScalarFunction> candidates(Call call, Table table) {
        if (call.name().equals("token")) {
            return List.of(token(table));
        }
        if (call.name().startsWith("similarity_")) {
            throw INVALID.exception("Vector functions are not supported: %s", call.name());
        }
        Function<Call, ScalarFunction> generic = GENERIC.get(call.name());
        return generic == null ? FIXED.get(call.name()) : List.of(generic.apply(call));
    }

    private static ScalarFunction token(Table table) {
        List<CqlType> types = table.partitionKey().stream().map(Column::type).toList();
        return new ScalarFunction("token", types, ScalarType.BIGINT, true, (arguments, environment) -> {
            byte[][] key = new byte[arguments.length][];
            for (int i = 0; i < key.length; i++) {
                byte[] part = arguments[i];
                if (part == null) {
                    return null;
                }
                key[i] = part;
            }
            return Values.ofLong(Murmur3.token(RowKey.serialize(key)));
        });
    }

    private static Stream<ScalarFunction> underBothNames(ScalarFunction function) {
        return function.name().contains("_")
                ? Stream.of(function, function.withName(function.name().replace("_", "")))
                : Stream.of(function);
    }
}
