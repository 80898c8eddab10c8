package io.manto.cql.parser;

import static io.manto.cql.parser.Names.name;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.manto.cql.parser.CqlGrammarParser.ConstantContext;
import io.manto.cql.parser.CqlGrammarParser.ConstantMapContext;
import io.manto.cql.parser.CqlGrammarParser.PropertiesContext;
import io.manto.cql.parser.CqlGrammarParser.PropertyContext;
import io.manto.cql.parser.CqlGrammarParser.TablePropertiesContext;
import io.manto.cql.parser.CqlGrammarParser.TablePropertyContext;
import io.manto.cql.syntax.Options;
import io.manto.cql.syntax.Ordering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds WITH clauses. */
final class OptionsBuilder {
    private OptionsBuilder() {}

    static Options options(@Nullable PropertiesContext context) {
        return context == null ? Options.NONE : build(context.property());
    }

    static Options tableOptions(@Nullable TablePropertiesContext context) {
        List<PropertyContext> properties = new ArrayList<>();
        for (TablePropertyContext property : parts(context)) {
            if (property.compactStorage() != null) {
                throw Unsupported.COMPACT_STORAGE.refusal();
            }
            if (property.property() != null) {
                properties.add(property.property());
            }
        }
        return build(properties);
    }

    static List<Ordering> clusteringOrder(@Nullable TablePropertiesContext context) {
        return parts(context).stream()
                .flatMap(property -> property.direction().stream())
                .map(direction -> new Ordering(name(direction.name()), direction.descending != null))
                .toList();
    }

    private static List<TablePropertyContext> parts(@Nullable TablePropertiesContext context) {
        return context == null ? List.of() : context.tableProperty();
    }

    private static Options build(List<PropertyContext> properties) {
        Map<String, String> values = new LinkedHashMap<>();
        Map<String, Map<String, String>> maps = new LinkedHashMap<>();
        for (PropertyContext property : properties) {
            String name = name(property.name());
            if (values.containsKey(name) || maps.containsKey(name)) {
                throw SyntaxErrors.at(property, "Multiple definitions for property '" + name + "'");
            }
            if (property.constantMap() != null) {
                maps.put(name, map(property.constantMap()));
            } else {
                values.put(
                        name,
                        property.constant() != null
                                ? text(property.constant())
                                : property.getStop().getText());
            }
        }
        return new Options(ImmutableMap.copyOf(values), ImmutableMap.copyOf(maps));
    }

    private static Map<String, String> map(ConstantMapContext context) {
        Map<String, String> map = new LinkedHashMap<>();
        for (List<ConstantContext> entry : Lists.partition(context.constant(), 2)) {
            if (map.put(text(entry.get(0)), text(entry.get(1))) != null) {
                throw SyntaxErrors.at(entry.get(0), "Multiple definitions for property '" + text(entry.get(0)) + "'");
            }
        }
        return ImmutableMap.copyOf(map);
    }

    private static String text(ConstantContext constant) {
        return ExpressionBuilder.literal(constant.getStart()).text();
    }
}
