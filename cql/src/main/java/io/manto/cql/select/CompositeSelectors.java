package io.manto.cql.select;

import io.manto.core.error.ErrorCode;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collections, tuples and user types written out in a selector, with columns inside: {@code [a, b]}, {@code (a, 1)}. */
final class CompositeSelectors {
    private final SelectorCompiler compiler;

    CompositeSelectors(SelectorCompiler compiler) {
        this.compiler = compiler;
    }

    Selector compile(Expression literal, @Nullable CqlType expected) {
        List<Expression> parts = literal.children();
        if (literal instanceof Expression.ListLiteral) {
            List<Selector> elements = alike(parts, expected instanceof ListType list ? list.element() : null, literal);
            return collection(new ListType(elements.get(0).type(), true), elements);
        } else if (literal instanceof Expression.SetLiteral) {
            List<Selector> elements = alike(parts, expected instanceof SetType set ? set.element() : null, literal);
            return collection(new SetType(elements.get(0).type(), true), elements);
        } else if (literal instanceof Expression.MapLiteral map) {
            return map(map, expected instanceof MapType type ? type : null);
        } else if (literal instanceof Expression.UserTypeLiteral fields && expected instanceof MapType type) {
            return map(withColumnKeys(fields), type);
        } else if (literal instanceof Expression.UserTypeLiteral fields && expected instanceof UserType type) {
            return userType(fields, type);
        } else if (literal instanceof Expression.TupleLiteral && expected instanceof TupleType type) {
            return tuple(parts, type);
        } else if (literal instanceof Expression.TupleLiteral && parts.size() == 1) {
            return compiler.compile(parts.get(0), expected);
        } else if (literal instanceof Expression.TupleLiteral) {
            List<Selector> fields =
                    parts.stream().map(part -> compiler.compile(part, null)).toList();
            return fields(
                    new TupleType(
                            fields.stream().map(field -> field.type().freeze()).toList()),
                    fields);
        }
        throw compiler.cannotInfer(literal);
    }

    /** Unless it is given, the type of them all is that of the first to have one. */
    private List<Selector> alike(List<Expression> parts, @Nullable CqlType given, Expression literal) {
        int leader = IntStream.range(0, parts.size())
                .filter(i -> given != null
                        || SelectorCompiler.readsRows(parts.get(i))
                        || parts.get(i) instanceof Expression.TypeHint)
                .findFirst()
                .orElseThrow(() -> compiler.cannotInfer(literal));
        Selector first = compiler.compile(parts.get(leader), given);
        CqlType type = given != null ? given : first.type().freeze();
        return IntStream.range(0, parts.size())
                .mapToObj(i -> SelectorCompiler.convert(
                        i == leader ? first : compiler.compile(parts.get(i), type),
                        type,
                        compiler.nameOf(parts.get(i))))
                .toList();
    }

    private Selector map(Expression.MapLiteral literal, @Nullable MapType expected) {
        List<Selector> keys = alike(
                literal.entries().stream().map(Expression.MapLiteral.Entry::key).toList(),
                expected == null ? null : expected.key(),
                literal);
        List<Selector> values = alike(
                literal.entries().stream()
                        .map(Expression.MapLiteral.Entry::value)
                        .toList(),
                expected == null ? null : expected.value(),
                literal);
        List<Selector> parts = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Collections.addAll(parts, keys.get(i), values.get(i));
        }
        return collection(new MapType(keys.get(0).type(), values.get(0).type(), true), parts);
    }

    private static Expression.MapLiteral withColumnKeys(Expression.UserTypeLiteral literal) {
        return new Expression.MapLiteral(literal.fields().stream()
                .map(field -> new Expression.MapLiteral.Entry(new Expression.ColumnName(field.name()), field.value()))
                .toList());
    }

    private Selector userType(Expression.UserTypeLiteral literal, UserType type) {
        List<Expression> values =
                new ArrayList<>(Collections.nCopies(type.fieldNames().size(), Expression.Literal.NULL));
        literal.fields()
                .forEach(field ->
                        values.set(Parts.fieldIndex(type, compiler.nameOf(literal), field.name()), field.value()));
        return tuple(values, type);
    }

    private Selector tuple(List<Expression> parts, CqlType type) {
        if (parts.size() > type.subtypes().size()) {
            throw ErrorCode.INVALID.exception("Invalid tuple literal: too many elements for type %s", type.toCql());
        }
        return fields(
                type,
                IntStream.range(0, parts.size())
                        .mapToObj(i -> compiler.as(parts.get(i), type.subtypes().get(i), compiler.nameOf(parts.get(i))))
                        .toList());
    }

    private static Selector fields(CqlType type, List<Selector> fields) {
        return new Selector(type, input -> Composites.packFields(Arrays.asList(Selector.evaluateAll(fields, input))));
    }

    /** A collection cannot hold null, so with a null in it the whole is null. */
    private static Selector collection(CqlType type, List<Selector> parts) {
        return new Selector(type, input -> {
            List<byte[]> values = new ArrayList<>(parts.size());
            for (Selector part : parts) {
                byte[] value = part.evaluate(input);
                if (value == null) {
                    return null;
                }
                values.add(value);
            }
            return Composites.normalize(
                    type, type instanceof MapType ? Composites.packEntries(values) : Composites.packElements(values));
        });
    }
}
