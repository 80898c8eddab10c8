package io.manto.core.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.MantoException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ValueTextTest {
    @ParameterizedTest
    @EnumSource
    void plainTextIsReadBackUnchanged(ScalarType type) {
        RandomValues random = new RandomValues(4, false);
        for (int i = 0; i < 500; i++) {
            byte[] value = random.value(type);

            assertThat(ValueText.parse(type, ValueText.toPlainText(type, value)))
                    .isEqualTo(value);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TIMESTAMP | -5                                     | 1969-12-31T23:59:59.995Z
            TIMESTAMP | 2020-01-02                             | 2020-01-02T00:00:00.000Z
            TIMESTAMP | 2020-1-2 3:4                           | 2020-01-02T03:04:00.000Z
            TIMESTAMP | 2020-01-02T03:04:05.123456789          | 2020-01-02T03:04:05.123Z
            TIMESTAMP | 2020-02-30                             | 2020-02-29T00:00:00.000Z
            TIMESTAMP | 2020-01-02 24:00:00                    | 2020-01-03T00:00:00.000Z
            TIMESTAMP | 2020-01-02+02                          | 2020-01-01T22:00:00.000Z
            TIMESTAMP | 2020-01-02 03:04 +0200                 | 2020-01-02T01:04:00.000Z
            TIMESTAMP | 2020-01-02 03:04 PST                   | 2020-01-02T11:04:00.000Z
            TIMESTAMP | 2020-01-02 03:04 UTC                   | 2020-01-02T03:04:00.000Z
            TIMESTAMP | 2020-01-02 03:04 GMT+02:00             | 2020-01-02T01:04:00.000Z
            TIMESTAMP | 2020-01-02 03:04 Europe/Paris          | 2020-01-02T02:04:00.000Z
            TIMESTAMP | 2020-01-02 03:04 Pacific Standard Time | 2020-01-02T11:04:00.000Z
            DATE      | 5                                      | -5877641-06-28
            TIME      | 1:2:3.5                                | 01:02:03.500000000
            DURATION  | 1Y2mo3w4d90m1µs                        | 1y2mo25d1h30m1us
            DURATION  | -P1Y2M3DT4H5M6S                        | -1y2mo3d4h5m6s
            DURATION  | P0001-02-03T04:05:06                   | 1y2mo3d4h5m6s
            DURATION  | P2W                                    | 14d
            INET      | 1.2.3                                  | 1.2.0.3
            INET      | ::ffff:1.2.3.4                         | 1.2.3.4
            INET      | [fe80::1%1]                            | fe80:0:0:0:0:0:0:1
            DECIMAL   | 1e999999999                            | 1E+999999999
            """)
    void cassandrasSpellingsAreRead(ScalarType type, String spelling, String plain) {
        assertThat(ValueText.toPlainText(type, ValueText.parse(type, spelling))).isEqualTo(plain);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TIMESTAMP | 2020-1-2              | Unable to parse a date/time from '2020-1-2'
            TIMESTAMP | 2020-01-02 03:04:60   | Unable to parse a date/time
            TIMESTAMP | 2020-01-02 03:04 Mars | Unable to parse a date/time
            TIMESTAMP | 999999999-01-01 00:00 | Unable to parse a date/time
            DATE      | 2020-02-30            | Unable to coerce '2020-02-30' to a formatted date
            DATE      | 4294967296            | Unable to make unsigned int (for date)
            TIME      | 24:00:00              | Unable to coerce '24:00:00' to a formatted time
            DURATION  | 1h1d                  | The hours should be after days
            DURATION  | 1d1d                  | The days are specified multiple times
            DURATION  | 3000000000d           | must be less or equal to 2147483647
            DURATION  | PT1.5S                | Unable to convert 'PT1.5S' to a duration
            TINYINT   | 128                   | Unable to make byte from '128'
            DECIMAL   | 1e9999999999          | Unable to make BigDecimal
            INET      | localhost             | Unable to make inet address from 'localhost'
            INET      | 1.2.3.256             | Unable to make inet address
            BLOB      | 0xabc                 | cannot parse 'abc' as hex bytes
            ASCII     | é                     | Invalid ASCII character
            UUID      | 1-1-1-1-1             | Unable to make UUID
            """)
    void badTextIsRefusedWithItsCause(ScalarType type, String text, String cause) {
        assertThatThrownBy(() -> ValueText.parse(type, text))
                .isInstanceOf(MantoException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anEndlessNumberIsRefusedUnread() {
        assertThatThrownBy(() -> ValueText.parse(ScalarType.VARINT, "9".repeat(10_000_000)))
                .hasMessageContaining("over the limit");
    }
}
