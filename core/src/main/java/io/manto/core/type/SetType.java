package io.manto.core.type;

import java.util.List;

/** Distinct elements, in their type's order once {@linkplain Composites#normalize normalized}. */
public record SetType(CqlType element, boolean frozen) implements CqlType {
    @Override
    public int compare(byte[] left, byte[] right) {
        return CompositeRules.compareCollections(subtypes(), left, right);
    }

    @Override
    public void validate(byte[] value) {
        CompositeRules.validateCollection("set", subtypes(), value);
    }

    @Override
    public boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public SetType freeze() {
        return new SetType(element.freeze(), true);
    }

    @Override
    public String toCql() {
        return CompositeRules.frozenIf(frozen, "set<" + element.toCql() + ">");
    }

    @Override
    public List<CqlType> subtypes() {
        return List.of(element);
    }
}
