package io.manto.cql.function;

import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.aggregate.Fold;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The keys and values of a map, and aggregates over the elements of one collection. */
final class CollectionFunctions {
    private CollectionFunctions() {}

    static Map<String, Function<Call, ScalarFunction>> all() {
        return Map.of(
                "map_keys",
                call -> mapPart(call, 0),
                "map_values",
                call -> mapPart(call, 1),
                "collection_count",
                CollectionFunctions::count,
                "collection_min",
                call -> extreme(call, AggregateFunction.MIN),
                "collection_max",
                call -> extreme(call, AggregateFunction.MAX),
                "collection_sum",
                call -> total(call, AggregateFunction.SUM),
                "collection_avg",
                call -> total(call, AggregateFunction.AVG));
    }

    private static ScalarFunction mapPart(Call call, int part) {
        call.checkCount(1, 1);
        CqlType map = call.subjectType(MapType.class::isInstance, "a map argument");
        CqlType element = map.subtypes().get(part);
        CqlType result = part == 0 ? new SetType(element, true) : new ListType(element, true);
        return ScalarFunction.unary(call.name(), map, result, value -> {
            List<byte[]> entries = Composites.unpackEntries(value);
            List<byte[]> elements = new ArrayList<>(entries.size() / 2);
            for (int i = part; i < entries.size(); i += 2) {
                elements.add(entries.get(i));
            }
            return Composites.packElements(elements);
        });
    }

    private static ScalarFunction count(Call call) {
        call.checkCount(1, 1);
        CqlType type = call.subjectType(CqlType::isCollection, "a collection argument");
        int partsPerElement = type.subtypes().size();
        return ScalarFunction.unary(
                call.name(),
                type,
                ScalarType.INT,
                value -> Values.ofInt(Composites.unpackElements(value).size() / partsPerElement));
    }

    private static ScalarFunction extreme(Call call, AggregateFunction function) {
        call.checkCount(1, 1);
        return aggregate(call, function, call.subjectType(CollectionFunctions::isSetOrList, "a set or list argument"));
    }

    private static ScalarFunction total(Call call, AggregateFunction function) {
        call.checkCount(1, 1);
        CqlType type = call.subjectType(
                given -> isSetOrList(given)
                        && given.subtypes().get(0) instanceof ScalarType element
                        && element.isNumber(),
                "a numeric set/list argument");
        return aggregate(call, function, type);
    }

    private static ScalarFunction aggregate(Call call, AggregateFunction function, CqlType type) {
        CqlType element = type.subtypes().get(0);
        return ScalarFunction.strict(call.name(), List.of(type), element, arguments -> {
            Fold fold = RunningAverage.replaces(function, element) ? new RunningAverage() : function.start(element);
            Composites.unpackElements(arguments[0]).forEach(fold::add);
            return fold.result();
        });
    }

    private static boolean isSetOrList(CqlType type) {
        return type instanceof SetType || type instanceof ListType;
    }
}
