package io.manto.core.type;

import java.util.List;

/** Named fields. A value has the form of a tuple's, so one written before a field was added stays good. */
public record UserType(String keyspace, String name, List<String> fieldNames, List<CqlType> fieldTypes, boolean frozen)
        implements CqlType {
    public UserType {
        fieldNames = List.copyOf(fieldNames);
        fieldTypes = List.copyOf(fieldTypes);
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        return CompositeRules.compareFields(fieldTypes, left, right);
    }

    @Override
    public void validate(byte[] value) {
        CompositeRules.validateFields("UDT", fieldTypes, value);
    }

    @Override
    public boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public UserType freeze() {
        return new UserType(
                keyspace,
                name,
                fieldNames,
                fieldTypes.stream().map(CqlType::freeze).toList(),
                true);
    }

    @Override
    public String toCql() {
        return CompositeRules.frozenIf(frozen, Identifiers.quoteIfNeeded(name));
    }

    @Override
    public List<CqlType> subtypes() {
        return fieldTypes;
    }

    /** The position of a field, or -1. */
    public int fieldIndex(String fieldName) {
        return fieldNames.indexOf(fieldName);
    }
}
