package io.manto.benchmarks.differential.random;

import java.util.List;
import java.util.Locale;

/** The scalar types, each with ordinary values and those at its edges. */
enum Scalar implements Type {
    ASCII("'a'", "'A'", "'ab'", "'it''s'", "'b \"c\"'", "''"),
    BIGINT("0", "1", "-1", "4294967296", "9223372036854775807", "-9223372036854775808"),
    BLOB("0x00", "0x0000", "0x7f", "0x80", "0xff00", "0x00000001", "0x"),
    BOOLEAN("true", "false"),
    COUNTER("0", "1", "2", "-3", "5"),
    DATE("'1970-01-01'", "'1969-12-31'", "'2024-02-29'", "'0001-01-01'", "'9999-12-31'"),
    DECIMAL("0", "1.5", "-2.5", "100", "1.0E+30", "0.001", "-1234567890123456789012345"),
    DOUBLE("0.0", "-0.0", "1.5", "-2.25", "1.0E300", "0.1", "NaN", "Infinity", "-Infinity"),
    DURATION("1d", "1y2mo", "-3h", "1w2d3h4m5s6ms7us8ns", "0s", "90m"),
    FLOAT("0.0", "-0.0", "1.5", "-2.25", "3.0E38", "0.1", "NaN", "Infinity"),
    INET("'127.0.0.1'", "'10.0.0.255'", "'200.1.1.1'", "'::1'", "'2001:db8::ff'"),
    INT("0", "1", "2", "-1", "256", "2147483647", "-2147483648"),
    SMALLINT("0", "1", "-1", "128", "32767", "-32768"),
    TEXT("'a'", "'B'", "'ab'", "'é'", "'日本'", "'😀'", "'\uffee'", "'a\\b'", "''"),
    TIME("'00:00:00'", "'12:30:00.5'", "'08:00:00.000000001'", "'23:59:59.999999999'"),
    TIMESTAMP("0", "-1", "1700000000123", "'2024-02-29T12:00:00+0100'", "'1900-01-01T00:00:00.001Z'"),
    TIMEUUID(
            "00000000-0000-1000-8000-000000000000",
            "ffffffff-0000-11ee-8000-000000000000",
            "00000001-0001-11ee-8000-000000000000",
            "00000001-0001-11ee-807f-000000000000",
            "00000001-0001-11ee-8080-000000000000"),
    TINYINT("0", "1", "-1", "127", "-128"),
    UUID(
            "00000000-0000-0000-0000-000000000000",
            "ffffffff-0000-11ee-8000-000000000000",
            "00000001-0001-11ee-8080-000000000000",
            "7fffffff-ffff-4fff-bfff-ffffffffffff",
            "80000000-0000-4000-8000-000000000000"),
    VARINT("0", "1", "-1", "127", "128", "-129", "123456789012345678901234567890");

    static final List<Scalar> NUMBERS = List.of(TINYINT, SMALLINT, INT, BIGINT, VARINT, FLOAT, DOUBLE, DECIMAL);
    static final List<Scalar> EMPTIABLE = List.of(BIGINT, BOOLEAN, DECIMAL, DOUBLE, INT, TIMESTAMP, UUID, VARINT);

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> literals;

    Scalar(String... literals) {
        this.literals = List.of(literals);
    }

    @Override
    public String cql() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String literal(Dice dice) {
        return dice.pick(literals);
    }

    @Override
    public boolean hasOrder() {
        return this != DURATION;
    }
}
