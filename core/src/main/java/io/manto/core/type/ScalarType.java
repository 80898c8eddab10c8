package io.manto.core.type;

import java.util.List;
import java.util.Locale;

/** The types that hold no other type. {@code varchar} is another name of {@link #TEXT}. */
public enum ScalarType implements CqlType {
    ASCII,
    BIGINT,
    BLOB,
    BOOLEAN,
    COUNTER,
    DATE,
    DECIMAL,
    DOUBLE,
    DURATION,
    FLOAT,
    INET,
    INT,
    SMALLINT,
    TEXT,
    TIME,
    TIMESTAMP,
    TIMEUUID,
    TINYINT,
    UUID,
    VARINT;

    @Override
    public int compare(byte[] left, byte[] right) {
        return ScalarOrder.compare(this, left, right);
    }

    @Override
    public void validate(byte[] value) {
        ScalarValidation.validate(this, value);
    }

    @Override
    public boolean isMultiCell() {
        return false;
    }

    @Override
    public ScalarType freeze() {
        return this;
    }

    @Override
    public String toCql() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public List<CqlType> subtypes() {
        return List.of();
    }

    public boolean isText() {
        return this == ASCII || this == TEXT;
    }

    /** Whether the values are whole numbers, stored in two's complement. */
    public boolean isInteger() {
        return this == TINYINT
                || this == SMALLINT
                || this == INT
                || this == BIGINT
                || this == COUNTER
                || this == VARINT;
    }

    public boolean isNumber() {
        return isInteger() || this == FLOAT || this == DOUBLE || this == DECIMAL;
    }

    /** Whether no bytes at all are a valid value. */
    public boolean hasEmptyValue() {
        return this != TINYINT && this != SMALLINT && this != DATE && this != TIME && this != DURATION;
    }

    /** Whether the value of no bytes is an ordinary one, as the empty string is, and not the lack of one. */
    public boolean isEmptyMeaningful() {
        return isText() || this == BLOB;
    }
}
