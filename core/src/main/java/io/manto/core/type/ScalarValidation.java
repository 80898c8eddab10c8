package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Utf8;
import io.manto.core.error.Limits;

/** Which bytes are values of each scalar type. */
final class ScalarValidation {
    private static final int UUID_BYTES = 16;

    private ScalarValidation() {}

    static void validate(ScalarType type, byte[] value) {
        int size = value.length;
        switch (type) {
            case BLOB -> {}
            case ASCII -> validateAscii(value);
            case TEXT -> {
                if (!Utf8.isWellFormed(value)) {
                    throw INVALID.exception("String didn't validate. It is not well-formed UTF-8");
                }
            }
            case BOOLEAN -> expect(size <= 1, "Expected 1 or 0 byte value", size);
            case TINYINT -> expect(size == 1, "Expected 1 byte for a tinyint", size);
            case SMALLINT -> expect(size == 2, "Expected 2 bytes for a smallint", size);
            case INT -> expect(size == 4 || size == 0, "Expected 4 or 0 byte int", size);
            case BIGINT, COUNTER -> expect(size == 8 || size == 0, "Expected 8 or 0 byte long", size);
            case FLOAT -> expect(size == 4 || size == 0, "Expected 4 or 0 byte value for a float", size);
            case DOUBLE -> expect(size == 8 || size == 0, "Expected 8 or 0 byte value for a double", size);
            case VARINT -> validateNumberSize(size);
            case DECIMAL -> {
                expect(size >= 4 || size == 0, "Expected 0 or at least 4 bytes", size);
                validateNumberSize(size);
            }
            case DATE -> expect(size == 4, "Expected 4 byte long for date", size);
            case TIME -> expect(size == 8, "Expected 8 byte long for time", size);
            case TIMESTAMP -> expect(size == 8 || size == 0, "Expected 8 or 0 byte long for date", size);
            case DURATION -> CqlDuration.fromValue(value);
            case INET -> expect(size == 4 || size == 16 || size == 0, "Expected 4 or 16 byte inetaddress", size);
            case UUID, TIMEUUID -> validateUuid(type, value);
        }
    }

    private static void validateAscii(byte[] value) {
        for (byte character : value) {
            if (character < 0) {
                throw INVALID.exception("Invalid byte for ascii: %d", character);
            }
        }
    }

    private static void validateNumberSize(int size) {
        if (size > Limits.NUMBER_BYTES) {
            throw INVALID.exception("A number of %d bytes is over the limit of %d", size, Limits.NUMBER_BYTES);
        }
    }

    private static void validateUuid(ScalarType type, byte[] value) {
        expect(value.length == UUID_BYTES || value.length == 0, "UUID should be 16 or 0 bytes", value.length);
        if (type == ScalarType.TIMEUUID && value.length > 0 && Uuids.version(value) != 1) {
            throw INVALID.exception("Invalid version for TimeUUID type: %d", Uuids.version(value));
        }
    }

    private static void expect(boolean holds, String expectation, int size) {
        if (!holds) {
            throw INVALID.exception("%s (%d)", expectation, size);
        }
    }
}
