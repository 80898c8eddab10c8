package io.manto.gateway.grpc;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.protobuf.Timestamp;
import io.manto.api.v1.Value;
import io.manto.api.v1.ValueMap;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts a client's value to a CQL type, or refuses it with {@code INVALID}. The engine validates the bytes. */
public final class ValueReader {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private ValueReader() {}

    public static byte @Nullable [] read(CqlType type, Value value) {
        return value.getUnset() ? Values.UNSET : readNullable(type, value);
    }

    private static byte @Nullable [] readNullable(CqlType type, Value value) {
        return value.getKindCase() == Value.KindCase.KIND_NOT_SET ? null : readPresent(type, value);
    }

    private static byte[] readPresent(CqlType type, Value value) {
        byte[] converted = type instanceof ScalarType scalar ? readScalar(scalar, value) : readComposite(type, value);
        if (converted == null) {
            throw value.getKindCase() == Value.KindCase.KIND_NOT_SET
                    ? INVALID.exception("null is not supported inside collections")
                    : INVALID.exception(
                            "the field '%s' cannot give a value of type %s",
                            value.getKindCase().name().toLowerCase(Locale.ROOT), type.toCql());
        }
        return converted;
    }

    /** Null if this kind of value never converts to the type. */
    private static byte @Nullable [] readScalar(ScalarType type, Value value) {
        return switch (value.getKindCase()) {
            case TEXT ->
                type == ScalarType.TEXT ? value.getTextBytes().toByteArray() : ValueText.parse(type, value.getText());
            case INTEGER -> readInteger(type, value.getInteger());
            case REAL -> readReal(type, value.getReal());
            case BOOLEAN -> type == ScalarType.BOOLEAN ? Values.ofBoolean(value.getBoolean()) : null;
            case BLOB -> type == ScalarType.BLOB ? value.getBlob().toByteArray() : null;
            case TIMESTAMP -> type == ScalarType.TIMESTAMP ? readTimestamp(value.getTimestamp()) : null;
            case UUID -> parseIf(type == ScalarType.UUID || type == ScalarType.TIMEUUID, type, value.getUuid());
            case VARINT -> parseIf(type.isNumber(), type, value.getVarint());
            case DECIMAL -> parseIf(type.isNumber(), type, value.getDecimal());
            case DATE -> parseIf(type == ScalarType.DATE, type, value.getDate());
            case TIME -> parseIf(type == ScalarType.TIME, type, value.getTime());
            case DURATION -> parseIf(type == ScalarType.DURATION, type, value.getDuration());
            case INET -> parseIf(type == ScalarType.INET, type, value.getInet());
            case LIST, MAP, FIELDS, UNSET, KIND_NOT_SET -> null;
        };
    }

    private static byte @Nullable [] readInteger(ScalarType type, long number) {
        if (type == ScalarType.BIGINT || type == ScalarType.COUNTER || type == ScalarType.TIMESTAMP) {
            return Values.ofLong(number);
        }
        if (type == ScalarType.INT && number == (int) number) {
            return Values.ofInt((int) number);
        }
        return parseIf(type.isNumber() || type == ScalarType.TIME, type, Long.toString(number));
    }

    private static byte @Nullable [] readReal(ScalarType type, double number) {
        if (type == ScalarType.FLOAT && Double.isFinite(number) && Float.isInfinite((float) number)) {
            throw INVALID.exception("%s is out of a float's range", number);
        }
        return switch (type) {
            case DOUBLE -> Values.ofDouble(number);
            case FLOAT -> Values.ofFloat((float) number);
            case DECIMAL -> ValueText.parse(type, Double.toString(number));
            default -> null;
        };
    }

    /** What is finer than a millisecond is dropped, as drivers drop it. */
    private static byte[] readTimestamp(Timestamp time) {
        try {
            return Values.ofLong(
                    Math.addExact(Math.multiplyExact(time.getSeconds(), 1000), time.getNanos() / NANOS_PER_MILLI));
        } catch (ArithmeticException e) {
            throw INVALID.exception("%d seconds is out of a timestamp's range", time.getSeconds());
        }
    }

    private static byte @Nullable [] parseIf(boolean fits, ScalarType type, String text) {
        return fits ? ValueText.parse(type, text) : null;
    }

    private static byte @Nullable [] readComposite(CqlType type, Value value) {
        if (type instanceof MapType map) {
            return value.hasMap() ? readMap(map, value.getMap()) : null;
        }
        if (type instanceof UserType user) {
            return value.hasFields() ? readFields(user, value.getFields().getValuesMap()) : null;
        }
        if (!value.hasList()) {
            return null;
        }
        List<Value> values = value.getList().getValuesList();
        return type instanceof TupleType tuple ? readTuple(tuple, values) : readElements(type, values);
    }

    private static byte[] readElements(CqlType type, List<Value> values) {
        CqlType elementType = type.subtypes().get(0);
        List<byte[]> elements = new ArrayList<>(values.size());
        for (Value value : values) {
            elements.add(readPresent(elementType, value));
        }
        return Composites.packCollection(type, elements);
    }

    private static byte[] readMap(MapType type, ValueMap map) {
        List<byte[]> entries = new ArrayList<>(2 * map.getEntriesCount());
        for (ValueMap.Entry entry : map.getEntriesList()) {
            entries.add(readPresent(type.key(), entry.getKey()));
            entries.add(readPresent(type.value(), entry.getValue()));
        }
        return Composites.packMap(type.key(), entries);
    }

    private static byte[] readTuple(TupleType type, List<Value> values) {
        if (values.size() != type.elements().size()) {
            throw INVALID.exception(
                    "expected %d elements in a tuple, but got %d",
                    type.elements().size(), values.size());
        }
        List<byte @Nullable []> fields = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            fields.add(readNullable(type.elements().get(i), values.get(i)));
        }
        return Composites.packFields(fields);
    }

    private static byte[] readFields(UserType type, Map<String, Value> values) {
        for (String name : values.keySet()) {
            if (type.fieldIndex(name) < 0) {
                throw INVALID.exception("Unknown field '%s' in value of user defined type %s", name, type.name());
            }
        }
        List<byte @Nullable []> fields = new ArrayList<>();
        for (int i = 0; i < type.fieldNames().size(); i++) {
            Value value = values.getOrDefault(type.fieldNames().get(i), Value.getDefaultInstance());
            fields.add(readNullable(type.fieldTypes().get(i), value));
        }
        return Composites.packFields(fields);
    }
}
