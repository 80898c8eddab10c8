package io.manto.gateway.grpc;

import com.google.protobuf.Timestamp;
import com.google.protobuf.UnsafeByteOperations;
import io.manto.api.v1.Value;
import io.manto.api.v1.ValueFields;
import io.manto.api.v1.ValueList;
import io.manto.api.v1.ValueMap;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts a stored value to the message that {@link ValueReader} reads back unchanged. */
public final class ValueWriter {
    /** The years 1 to 9999, which are all that protobuf's timestamp allows. */
    private static final long FIRST_MILLIS = -62_135_596_800_000L;

    private static final long LAST_MILLIS = 253_402_300_799_999L;

    private ValueWriter() {}

    public static Value write(CqlType type, byte @Nullable [] value) {
        if (value == null) {
            return Value.getDefaultInstance();
        }
        Value.Builder out = Value.newBuilder();
        if (type instanceof ScalarType scalar) {
            return writeScalar(out, scalar, value).build();
        }
        if (type instanceof MapType map) {
            return out.setMap(writeMap(map, Composites.unpackEntries(value))).build();
        }
        if (type instanceof UserType user) {
            return out.setFields(writeFields(user, value)).build();
        }
        return out.setList(writeList(type, value)).build();
    }

    private static Value.Builder writeScalar(Value.Builder out, ScalarType type, byte[] value) {
        if (value.length == 0 && type != ScalarType.BLOB) {
            return out.setText("");
        }
        return switch (type) {
            case ASCII, TEXT -> out.setTextBytes(UnsafeByteOperations.unsafeWrap(value));
            case TINYINT, SMALLINT, INT, BIGINT, COUNTER -> out.setInteger(Values.toLong(value));
            case FLOAT -> out.setReal(Values.toFloat(value));
            case DOUBLE -> out.setReal(Values.toDouble(value));
            case BOOLEAN -> out.setBoolean(Values.toBoolean(value));
            case BLOB -> out.setBlob(UnsafeByteOperations.unsafeWrap(value));
            case TIMESTAMP -> writeTimestamp(out, Values.toLong(value));
            case UUID, TIMEUUID -> out.setUuid(ValueText.toPlainText(type, value));
            case VARINT -> out.setVarint(ValueText.toPlainText(type, value));
            case DECIMAL -> out.setDecimal(ValueText.toPlainText(type, value));
            case DATE -> out.setDate(ValueText.toPlainText(type, value));
            case TIME -> out.setTime(ValueText.toPlainText(type, value));
            case DURATION -> out.setDuration(ValueText.toPlainText(type, value));
            case INET -> out.setInet(ValueText.toPlainText(type, value));
        };
    }

    private static Value.Builder writeTimestamp(Value.Builder out, long millis) {
        if (millis < FIRST_MILLIS || millis > LAST_MILLIS) {
            return out.setInteger(millis);
        }
        return out.setTimestamp(Timestamp.newBuilder()
                .setSeconds(Math.floorDiv(millis, 1000))
                .setNanos(Math.floorMod(millis, 1000) * 1_000_000));
    }

    private static ValueList.Builder writeList(CqlType type, byte[] value) {
        List<CqlType> types = type.subtypes();
        List<? extends byte @Nullable []> parts =
                type.isCollection() ? Composites.unpackElements(value) : Composites.unpackFields(value, types.size());
        ValueList.Builder list = ValueList.newBuilder();
        for (int i = 0; i < parts.size(); i++) {
            list.addValues(write(types.get(i % types.size()), parts.get(i)));
        }
        return list;
    }

    private static ValueMap.Builder writeMap(MapType type, List<byte[]> entries) {
        ValueMap.Builder map = ValueMap.newBuilder();
        for (int i = 0; i < entries.size(); i += 2) {
            map.addEntries(ValueMap.Entry.newBuilder()
                    .setKey(write(type.key(), entries.get(i)))
                    .setValue(write(type.value(), entries.get(i + 1))));
        }
        return map;
    }

    private static ValueFields.Builder writeFields(UserType type, byte[] value) {
        List<? extends byte @Nullable []> parts =
                Composites.unpackFields(value, type.fieldNames().size());
        ValueFields.Builder fields = ValueFields.newBuilder();
        for (int i = 0; i < type.fieldNames().size(); i++) {
            fields.putValues(type.fieldNames().get(i), write(type.fieldTypes().get(i), parts.get(i)));
        }
        return fields;
    }
}
