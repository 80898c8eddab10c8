package io.manto.core.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CqlTypeTest {
    private static final SetType INTS = new SetType(ScalarType.INT, true);

    private final RandomValues random = new RandomValues(2, true);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT      | ,-2147483648,-1,0,2147483647
            DOUBLE   | ,-Infinity,-1,-0.0,0.0,Infinity,NaN
            DECIMAL  | ,-1e9,-0.5,0,1e-9,1.5,10
            DATE     | -0001-01-01,1969-12-31,1970-01-01,2030-01-01
            INET     | ::1,0.0.0.1,10.0.0.1,200.0.0.1,fe80::1
            UUID     | ffffffff-0000-1000-0000-000000000000,00000000-0001-1000-8000-000000000000,00000000-0000-4000-0000-000000000000
            TIMEUUID | 00000000-0000-1000-8080-808080808080,00000000-0000-1000-8000-000000000000,00000000-0000-1000-7f7f-7f7f7f7f7f7f
            """)
    void valuesSortAsInCassandra(ScalarType type, String ascending) {
        List<byte[]> values = Stream.of(ascending.split(","))
                .map(text -> ValueText.parse(type, text))
                .toList();

        for (int i = 1; i < values.size(); i++) {
            assertThat(type.compare(values.get(i - 1), values.get(i))).isNegative();
        }
    }

    @Test
    void damagedBytesAreRefusedOrAreSafeToUse() {
        Random damage = new Random(3);
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            CqlType type = random.type(2);
            byte[] value = random.value(type);
            type.validate(value);
            byte[] damaged = Arrays.copyOf(value, Math.max(1, value.length + damage.nextInt(3) - 1));
            damaged[damage.nextInt(damaged.length)] = (byte) damage.nextInt();
            try {
                type.validate(damaged);
            } catch (MantoException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID);
                refused++;
                continue;
            }
            byte[] normal = Composites.normalize(type, damaged);
            assertThat(type.compare(normal, value)).isEqualTo(-type.compare(value, normal));
            assertThat(ValueJson.toJson(type, normal)).isNotEmpty();
        }
        assertThat(refused).isBetween(5_000, 19_000);
    }

    @ParameterizedTest
    @CsvSource({
        "7fffffff, Not enough bytes",
        "000000017fffffff, Not enough bytes",
        "00000001ffffffff, null is not supported inside collections",
        "0000000000000000, extraneous bytes",
        "000000010000000101, Expected 4 or 0 byte int (1)"
    })
    void aMalformedCollectionIsRefusedWithItsCause(String hex, String cause) {
        assertThatThrownBy(() -> INTS.validate(HexFormat.of().parseHex(hex))).hasMessageContaining(cause);
    }

    @Test
    void normalizingSortsAndDeduplicatesAtEveryDepth() {
        byte[] unsorted = Composites.packElements(List.of(Values.ofInt(2), Values.ofInt(-1), Values.ofInt(2)));
        byte[] map = Composites.packEntries(List.of(Values.ofInt(9), unsorted, Values.ofInt(3), unsorted));
        CqlType type = new TupleType(List.of(new MapType(ScalarType.INT, INTS, true)));

        assertThat(ValueText.toLiteral(type, Composites.normalize(type, Composites.packFields(List.of(map)))))
                .isEqualTo("({3: {-1, 2}, 9: {-1, 2}})");
    }

    @Test
    void aTypeComesBackFromItsStoredForm() {
        for (int i = 0; i < 1_000; i++) {
            CqlType type = random.type(3);
            ByteWriter out = new ByteWriter();
            TypeCodec.write(out, type);

            assertThat(TypeCodec.read(new ByteReader(out.toArray()))).isEqualTo(type);
        }
    }

    @Test
    void aTypeIsWrittenAsInDdl() {
        UserType user = new UserType("ks", "order", List.of("a"), List.of(ScalarType.INT), false);
        CqlType type =
                new MapType(ScalarType.TEXT, new TupleType(List.of(user, new ListType(ScalarType.INT, false))), false);

        assertThat(type.toCql()).isEqualTo("map<text, frozen<tuple<frozen<\"order\">, frozen<list<int>>>>>");
    }
}
