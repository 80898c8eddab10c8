package io.manto.core.type;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A CQL type, which is also the order of its values. */
public sealed interface CqlType extends Comparator<byte[]>
        permits ScalarType, ListType, SetType, MapType, TupleType, UserType {
    /** Cassandra's order of two valid values. Different bytes may be equal, as the decimals 1.0 and 1.00 are. */
    @Override
    int compare(byte[] left, byte[] right);

    /** Throws {@code INVALID} unless the bytes are a value of this type. */
    void validate(byte[] value);

    /** Whether a column of this type has a cell for each element or field: a collection or user type not frozen. */
    boolean isMultiCell();

    /** This type, frozen at every depth. */
    CqlType freeze();

    /** The type as it is written in DDL and in {@code system_schema}. */
    String toCql();

    /** The types directly inside this one: its element, its key and value, or its fields. */
    List<CqlType> subtypes();

    /** Whether this is a list, set or map, frozen or not. */
    default boolean isCollection() {
        return this instanceof ListType || this instanceof SetType || this instanceof MapType;
    }

    /** Whether this type, or one inside it at any depth, passes the test. */
    default boolean references(Predicate<CqlType> test) {
        return test.test(this) || subtypes().stream().anyMatch(subtype -> subtype.references(test));
    }

    /** Durations have no meaningful order, so a type that holds one cannot be a key or be sliced. */
    default boolean referencesDuration() {
        return references(ScalarType.DURATION::equals);
    }
}
