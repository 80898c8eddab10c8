package io.manto.core.type;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Fields by position, always frozen. A value may have null fields, and may leave off the last ones. */
public record TupleType(List<CqlType> elements) implements CqlType {
    public TupleType {
        elements = elements.stream().map(CqlType::freeze).toList();
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        return CompositeRules.compareFields(elements, left, right);
    }

    @Override
    public void validate(byte[] value) {
        CompositeRules.validateFields("tuple", elements, value);
    }

    @Override
    public boolean isMultiCell() {
        return false;
    }

    @Override
    public TupleType freeze() {
        return this;
    }

    @Override
    public String toCql() {
        return elements.stream().map(CqlType::toCql).collect(joining(", ", "frozen<tuple<", ">>"));
    }

    @Override
    public List<CqlType> subtypes() {
        return elements;
    }
}
