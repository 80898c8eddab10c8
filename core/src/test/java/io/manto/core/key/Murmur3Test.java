package io.manto.core.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Murmur3Test {
    /** The tokens are Cassandra's own answers. */
    @ParameterizedTest
    @CsvSource({
        "0102030405060708f9, -7129654023670211885",
        "80, -5284281814142962636",
        "00000001, -4069959284402364209",
        "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff808182838485868788898a8b8c8d8e, -3178509922528124351",
        "ff01fe, 1589007147232992594",
        "000102030405060708090a0b0c0d0e0f, 4920504430128807728"
    })
    void tokensAreCassandras(String key, long token) {
        assertThat(Murmur3.token(HexFormat.of().parseHex(key))).isEqualTo(token);
    }
}
