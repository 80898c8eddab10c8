package io.manto.ingest.source.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormatTest {
    private static final Decoder WIDE =
            new Decoder("json", "p int, c int, s text static, v decimal, \"Name\" text, PRIMARY KEY (p, c)");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'p': 1, 'c': 2}                               | INSERT 1,2
            {'P': 1, 'c': '2', 'v': null}                  | INSERT 1,2 v=null
            {'p': 1, 'c': 2, 'v': 0.10000000000000000001}  | INSERT 1,2 v=0.10000000000000000001
            {'p': 1, 'c': 2, 'Name': 'a', 's': 'b'}        | UPDATE 1,null s='b'; INSERT 1,2 Name='a'
            {'p': 1, 's': 'b', 'c': null, 'v': null}       | UPDATE 1,null s='b'
            """)
    void writesTheFieldsThatAValueHas(String value, String write) {
        assertThat(WIDE.decode(null, value)).isEqualTo(write);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                              | {'p': 1}                    | column c has no value
                              | {'p': 1, 's': 'b', 'v': 1}  | column c has no value
                              | {'p': null, 'c': 1}         | column p has no value
                              | {'p': 1, 'c': 2, 'x': 3}    | unrecognized column: x
                              | {'p': 1.5, 'c': 2}          | for p
                              | {'p': 1, 'c': 2} {}         | Could not decode
                              | [1]                         | Expected a JSON object
            {'p': 1, 'c': 2}  | null                        | Expected a JSON object
            {'p': 1, 'c': 2}  | ``                          | The value is empty
                              |                             | needs a key
            1                 |                             | with the columns [p, c]
            {'p': 1}          |                             | column c has no value
            """)
    void rejectsWithTheCause(String key, String value, String cause) {
        assertThat(WIDE.decode(key, value)).startsWith("rejected").contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int                     | 7                     | 7
            int                     | {'id': 7}             | 7
            text                    | 007                   | '007'
            text                    | null                  | 'null'
            text                    | 'a b'                 | 'a b'
            text                    | {tag}a                | '{tag}a'
            text                    | {'id': 'a'}           | 'a'
            date                    | 2024-02-29            | '2024-02-29'
            frozen<list<int>>       | [1, 2]                | [1, 2]
            frozen<map<text, int>>  | {'a': 1}              | {'a': 1}
            frozen<map<text, int>>  | {'id': {'a': 1}}      | {'a': 1}
            """)
    void deletesByAnObjectOrABareKey(String type, String key, String deleted) {
        assertThat(new Decoder("json", "id " + type + " PRIMARY KEY").decode(key, null))
                .isEqualTo("DELETE " + deleted);
    }

    @Test
    void addsToCounters() {
        Decoder counters = new Decoder("json", "id int PRIMARY KEY, a counter, b counter");
        assertThat(counters.decode(null, "{'id': 1, 'a': -3, 'b': null}")).isEqualTo("UPDATE 1 a+=-3");
    }

    @Test
    void rejectsBytesThatAreNotText() {
        assertThat(WIDE.decodeBytes(null, new byte[] {'"', (byte) 0xE9, '"'})).contains("not UTF-8");
    }
}
