package io.manto.core.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.MantoException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueJsonTest {
    private static final UserType USER =
            new UserType("ks", "u", List.of("a", "B"), List.of(ScalarType.TIMESTAMP, ScalarType.DECIMAL), true);

    @Test
    void jsonIsReadBackAsAnEqualValue() {
        RandomValues random = new RandomValues(5, false);
        for (int i = 0; i < 10_000; i++) {
            CqlType type = random.type(2);
            byte[] value = random.value(type);
            String json = ValueJson.toJson(type, value);

            assertThat(ValueJson.toJson(type, ValueJson.fromJson(type, ValueJson.read(json))))
                    .isEqualTo(json);
        }
    }

    @Test
    void namesAndKeysAreSpeltAsCassandraSpellsThem() {
        CqlType type = new MapType(ScalarType.INT, USER, false);

        assertThat(rewritten(type, "{\"2\": {\"A\": \"2020-01-02\"}, \"1\": {\"\\\"B\\\"\": \"1.50\"}}"))
                .isEqualTo("""
                        {"1": {"a": null, "\\"B\\"": 1.50}, "2": {"a": "2020-01-02 00:00:00.000Z", "\\"B\\"": null}}""");
    }

    @Test
    void onlyCqlRoundsFractionsToDoubles() {
        assertThat(ValueJson.read("1.10").asText()).isEqualTo("1.10");
        assertThat(ValueJson.readRounding("1.10").asText()).isEqualTo("1.1");
    }

    @Test
    void badJsonIsRefusedWithItsCause() {
        assertRefused(ScalarType.INT, "1.0", "Expected an int value");
        assertRefused(ScalarType.INT, "", "Could not decode JSON");
        assertRefused(ScalarType.DECIMAL, "1e99999999999", "Could not decode JSON");
        assertRefused(ScalarType.BLOB, "\"cafe\"", "missing 0x prefix");
        assertRefused(new ListType(ScalarType.INT, false), "[1, null]", "Invalid null element in list");
        assertRefused(new TupleType(List.of(ScalarType.INT)), "[1, 2]", "Tuple contains extra items");
        assertRefused(USER, "{\"B\": 1}", "Unknown field 'b'");
        assertRefused(USER, "[".repeat(100_000), "nesting depth");
    }

    private static String rewritten(CqlType type, String json) {
        return ValueJson.toJson(type, ValueJson.fromJson(type, ValueJson.read(json)));
    }

    private static void assertRefused(CqlType type, String json, String cause) {
        assertThatThrownBy(() -> rewritten(type, json))
                .isInstanceOf(MantoException.class)
                .hasMessageContaining(cause);
    }
}
