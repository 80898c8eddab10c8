package io.manto.core.type;

import java.util.List;

/** Elements in the order in which they were given. */
public record ListType(CqlType element, boolean frozen) implements CqlType {
    @Override
    public int compare(byte[] left, byte[] right) {
        return CompositeRules.compareCollections(subtypes(), left, right);
    }

    @Override
    public void validate(byte[] value) {
        CompositeRules.validateCollection("list", subtypes(), value);
    }

    @Override
    public boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public ListType freeze() {
        return new ListType(element.freeze(), true);
    }

    @Override
    public String toCql() {
        return CompositeRules.frozenIf(frozen, "list<" + element.toCql() + ">");
    }

    @Override
    public List<CqlType> subtypes() {
        return List.of(element);
    }
}
