package io.manto.cql.function;

import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.UserType;
import java.util.List;

/** How well a value suits the place that receives it, from best to worst. */
public enum Fit {
    EXACT,
    WEAK,
    NONE;

    /** A value of another type fits weakly if its bytes are, unchanged, a value of the receiver's. */
    public static Fit of(CqlType valueType, CqlType receiverType) {
        if (valueType.freeze().equals(receiverType.freeze())) {
            return EXACT;
        }
        return reads(receiverType, valueType) ? WEAK : NONE;
    }

    /** The worse of the two. */
    public Fit and(Fit other) {
        return compareTo(other) >= 0 ? this : other;
    }

    private static boolean reads(CqlType receiver, CqlType value) {
        if (receiver instanceof ScalarType scalar) {
            return scalarReads(scalar, value);
        }
        List<CqlType> wanted = receiver.subtypes();
        List<CqlType> given = value.subtypes();
        if (receiver instanceof UserType || receiver.getClass() != value.getClass() || given.size() > wanted.size()) {
            return false;
        }
        for (int i = 0; i < given.size(); i++) {
            if (of(given.get(i), wanted.get(i)) == NONE) {
                return false;
            }
        }
        return true;
    }

    private static boolean scalarReads(ScalarType receiver, CqlType value) {
        return switch (receiver) {
            case BLOB -> true;
            case TEXT -> value == ScalarType.ASCII;
            case BIGINT -> value == ScalarType.TIMESTAMP;
            case TIMESTAMP, TIME -> value == ScalarType.BIGINT;
            case DATE -> value == ScalarType.INT;
            case UUID -> value == ScalarType.TIMEUUID;
            case VARINT -> value == ScalarType.INT || value == ScalarType.BIGINT || value == ScalarType.TIMESTAMP;
            default -> false;
        };
    }
}
