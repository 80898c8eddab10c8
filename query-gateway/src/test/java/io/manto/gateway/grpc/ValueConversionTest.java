package io.manto.gateway.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.protobuf.TextFormat;
import io.manto.api.v1.Value;
import io.manto.core.error.MantoException;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueConversionTest {
    private static final UserType PLACE = new UserType(
            "ks",
            "place",
            List.of("name", "at"),
            List.of(ScalarType.TEXT, new TupleType(List.of(ScalarType.INT, ScalarType.INT))),
            true);
    private static final CqlType NESTED = new MapType(ScalarType.INT, new SetType(PLACE, true), false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ASCII     | a                               | text: 'a'
            TINYINT   | -128                            | integer: -128
            SMALLINT  | 300                             | integer: 300
            INT       | ""                              | text: ''
            BIGINT    | 9223372036854775807             | integer: 9223372036854775807
            FLOAT     | 0.5                             | real: 0.5
            DOUBLE    | NaN                             | real: nan
            BOOLEAN   | false                           | boolean: false
            BLOB      | 0x                              | blob: ''
            TIMESTAMP | -1                              | timestamp { seconds: -1 nanos: 999000000 }
            TIMESTAMP | 9000000000000000000             | integer: 9000000000000000000
            VARINT    | -123456789012345678901234567890 | varint: '-123456789012345678901234567890'
            DECIMAL   | 19.990                          | decimal: '19.990'
            DATE      | 2024-02-29                      | date: '2024-02-29'
            TIME      | 13:30:54.234                    | time: '13:30:54.234000000'
            DURATION  | 1y2mo3d4h                       | duration: '1y2mo3d4h'
            INET      | 192.0.2.1                       | inet: '192.0.2.1'
            UUID      | 5b6962dd-3f90-4c93-8f61-eabfa4a803e2 | uuid: '5b6962dd-3f90-4c93-8f61-eabfa4a803e2'
            """)
    void aScalarGoesBothWays(ScalarType type, String text, String message) throws IOException {
        byte[] value = ValueText.parse(type, text);
        assertThat(ValueWriter.write(type, value).toByteString())
                .isEqualTo(parse(message).toByteString());
        assertThat(ValueReader.read(type, parse(message))).isEqualTo(value);
        assertThat(ValueReader.read(type, Value.newBuilder().setText(text).build()))
                .isEqualTo(value);
    }

    @Test
    void aNestedValueGoesBothWays() {
        byte[] value = ValueJson.fromJson(
                NESTED, ValueJson.read("{\"2\": [{\"at\": [1, null]}, {\"name\": \"a\"}], \"1\": []}"));
        assertThat(ValueReader.read(NESTED, ValueWriter.write(NESTED, value))).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INT       | integer: 2147483648
            TINYINT   | integer: 128
            INT       | real: 1.5
            INT       | decimal: '1.5'
            FLOAT     | real: 1e300
            DECIMAL   | real: nan
            TEXT      | integer: 1
            TIME      | integer: -1
            TIMEUUID  | uuid: '5b6962dd-3f90-4c93-8f61-eabfa4a803e2'
            TIMESTAMP | timestamp { seconds: 9223372036854775807 }
            BLOB      | list {}
            """)
    void aValueThatDoesNotFitIsRefused(ScalarType type, String message) {
        assertThatExceptionOfType(MantoException.class).isThrownBy(() -> ValueReader.read(type, parse(message)));
    }

    @Test
    void onlyAWholeValueMayBeNullOrUnset() throws IOException {
        CqlType list = new ListType(ScalarType.INT, false);
        assertThat(ValueReader.read(list, parse(""))).isNull();
        assertThat(ValueReader.read(list, parse("unset: true"))).isSameAs(Values.UNSET);
        for (String element : List.of("", "unset: true")) {
            assertThatExceptionOfType(MantoException.class)
                    .isThrownBy(() -> ValueReader.read(list, parse("list { values {" + element + "} }")));
        }
    }

    private static Value parse(String message) throws IOException {
        return TextFormat.parse(message, Value.class);
    }
}
