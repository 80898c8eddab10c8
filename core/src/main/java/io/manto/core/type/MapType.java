package io.manto.core.type;

import java.util.List;

/** Entries with distinct keys, in the keys' order once {@linkplain Composites#normalize normalized}. */
public record MapType(CqlType key, CqlType value, boolean frozen) implements CqlType {
    @Override
    public int compare(byte[] left, byte[] right) {
        return CompositeRules.compareCollections(subtypes(), left, right);
    }

    @Override
    public void validate(byte[] map) {
        CompositeRules.validateCollection("map", subtypes(), map);
    }

    @Override
    public boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public MapType freeze() {
        return new MapType(key.freeze(), value.freeze(), true);
    }

    @Override
    public String toCql() {
        return CompositeRules.frozenIf(frozen, "map<" + key.toCql() + ", " + value.toCql() + ">");
    }

    @Override
    public List<CqlType> subtypes() {
        return List.of(key, value);
    }
}
