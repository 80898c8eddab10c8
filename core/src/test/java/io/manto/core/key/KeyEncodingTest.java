package io.manto.core.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.RandomValues;
import io.manto.core.type.ScalarType;
import io.manto.core.type.TupleType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyEncodingTest {
    private final RandomValues random = new RandomValues(1, true);

    @Test
    void keysSortAsTheirValuesDoAndNoneIsAPrefixOfAnother() {
        for (int i = 0; i < 40_000; i++) {
            CqlType type = random.type(2);
            byte[] left = random.value(type);
            byte[] right = random.value(type);
            byte[] leftKey = key(type, left);
            byte[] rightKey = key(type, right);
            int order = Integer.signum(type.compare(left, right));

            assertThat(Integer.signum(Arrays.compareUnsigned(leftKey, rightKey)))
                    .as(() -> ValueText.toLiteral(type, left) + " and " + ValueText.toLiteral(type, right))
                    .isEqualTo(order);
            assertThat(Bytes.startsWith(leftKey, rightKey)).isEqualTo(order == 0);
        }
    }

    @Test
    void aKeyIsSkippedExactlyAndLeavesTheExtremeFirstBytesFree() {
        for (int i = 0; i < 20_000; i++) {
            CqlType type = random.type(2);
            byte[] key = key(type, random.value(type));
            byte[] surrounded =
                    new ByteWriter().writeByte(0).writeRaw(key).writeInt(i).toArray();

            assertThat(KeyEncoding.skip(type, surrounded, 1)).isEqualTo(1 + key.length);
            assertThat(key[0] & 0xFF).isBetween(0x01, 0xFE);
            assertThat(key(type, null)).containsExactly(0);
        }
    }

    @Test
    void aKeyStaysTheSameWhenItsTypeGainsAField() {
        byte[] one = Values.ofInt(1);
        CqlType before = new TupleType(List.of(ScalarType.INT));
        CqlType after = new TupleType(List.of(ScalarType.INT, ScalarType.TEXT));

        assertThat(key(after, Composites.packFields(Arrays.asList(one, null))))
                .isEqualTo(key(before, Composites.packFields(List.of(one))));
    }

    @Test
    void aTextPrefixSelectsTheTextsThatStartWithIt() {
        for (int i = 0; i < 2_000; i++) {
            byte[] text = random.value(ScalarType.TEXT);
            byte[] prefix = random.value(ScalarType.TEXT);
            ByteWriter out = new ByteWriter();
            KeyEncoding.writeTextPrefix(out, prefix);

            assertThat(Bytes.startsWith(key(ScalarType.TEXT, text), out.toArray()))
                    .isEqualTo(Bytes.startsWith(text, prefix));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "INT, 5, 10",
        "BIGINT, -300, 09fed4",
        "VARINT, 18446744073709551616, fe00000009010000000000000000",
        "DECIMAL, 12.50, 040d0d3300",
        "DOUBLE, 1.0, 02bff0000000000000",
        "TEXT, ab, 636401",
        "BLOB, 0x0001, 0200ff010000"
    })
    void theStoredFormatDoesNotDrift(ScalarType type, String value, String key) {
        assertThat(HexFormat.of().formatHex(key(type, ValueText.parse(type, value))))
                .isEqualTo(key);
    }

    private static byte[] key(CqlType type, byte[] value) {
        ByteWriter out = new ByteWriter();
        KeyEncoding.write(out, type, value);
        return out.toArray();
    }
}
