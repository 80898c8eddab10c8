package io.manto.ingest.source.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebeziumFormatTest {
    private static final Decoder PLAIN = new Decoder("debezium", "id int PRIMARY KEY, v text");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                       | {'op': 'c', 'before': null, 'after': {'id': 1, 'v': 'a'}, 'ts_ms': 5}   | INSERT 1 v='a'
                       | {'schema': {}, 'payload': {'op': 'r', 'after': {'id': 1, 'v': null}}}   | INSERT 1 v=null
                       | {'op': 'u', 'before': null, 'after': {'id': 1, 'v': 'b'}}               | INSERT 1 v='b'
                       | {'op': 'u', 'before': {'id': 1, 'gone': 0}, 'after': {'id': 1}}         | INSERT 1
                       | {'op': 'u', 'before': {'id': 1}, 'after': {'id': 2}}                    | DELETE 1; INSERT 2
                       | {'op': 'u', 'after': {'id': 1, 'v': '__debezium_unavailable_value'}}    | INSERT 1
                       | {'op': 'd', 'before': {'id': 1, 'v': 0}, 'after': null}                 | DELETE 1
            {'id': 2}  | {'op': 'd', 'before': null}                                             | DELETE 2
            {'id': 2}  |                                                                         | DELETE 2
            2          | {'schema': null, 'payload': null}                                       | DELETE 2
            {'schema': {}, 'payload': {'id': 2, '__dbz__physicalTableIdentifier': 'x'}} |        | DELETE 2
                       | {'op': 't'}                                                             | TRUNCATE
            """)
    void appliesEachKindOfEvent(String key, String value, String effect) {
        assertThat(PLAIN.decode(key, value)).isEqualTo(effect);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'id': 1}                                | but is missing
            {'op': 'm'}                              | but is "m"
            {'op': 'c', 'after': null}               | has no row
            {'op': 'c', 'after': {'id': 1, 'w': 1}}  | unrecognized column: w
            {'op': 'd', 'before': {'v': 'a'}}        | needs a key
            """)
    void rejectsWhatIsNoEventForThisTable(String value, String cause) {
        assertThat(PLAIN.decode(null, value)).startsWith("rejected").contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date       | io.debezium.time.Date                    | 19782                 | '2024-02-29'
            date       | io.debezium.time.Date                    | -1                    | '1969-12-31'
            date       | io.debezium.time.IsoDate                 | '2024-02-29Z'         | '2024-02-29'
            time       | io.debezium.time.Time                    | 60000                 | '00:01:00.000000000'
            time       | io.debezium.time.MicroTime               | 60000000              | '00:01:00.000000000'
            time       | io.debezium.time.NanoTime                | 1                     | '00:00:00.000000001'
            time       | io.debezium.time.ZonedTime               | '10:15:30.5+01:00'    | '09:15:30.500000000'
            timestamp  | org.apache.kafka.connect.data.Timestamp  | 5                     | '1970-01-01T00:00:00.005Z'
            timestamp  | io.debezium.time.MicroTimestamp          | -1                    | '1969-12-31T23:59:59.999Z'
            timestamp  | io.debezium.time.NanoTimestamp           | 1529507596945104000   | '2018-06-20T15:13:16.945Z'
            timestamp  | io.debezium.time.ZonedTimestamp  | '2018-06-20T17:13:16.945104+02:00' | '2018-06-20T15:13:16.945Z'
            bigint     | io.debezium.time.MicroTimestamp          | 1529507596945104      | 1529507596945104
            duration   | io.debezium.time.MicroDuration           | 90000000              | 1m30s
            decimal    | org.apache.kafka.connect.data.Decimal    | 'MDk='                | 123.45
            decimal    | org.apache.kafka.connect.data.Decimal    | '/w=='                | -0.01
            decimal    | org.apache.kafka.connect.data.Decimal    | 123.40                | 123.40
            double     | org.apache.kafka.connect.data.Decimal    | 'MDk='                | 123.45
            decimal    | io.debezium.data.VariableScaleDecimal    | {'scale': 3, 'value': 'MDk='} | 12.345
            """)
    void readsValuesByTheirSchema(String type, String logicalType, String value, String literal) {
        String event = """
                {'schema': {'fields': [{'field': 'after', 'fields': [{'field': 'id'},
                    {'field': 'v', 'name': '%s', 'parameters': {'scale': '2'}}]}]},
                 'payload': {'op': 'c', 'after': {'id': 1, 'v': %s}}}
                """.formatted(logicalType, value);
        assertThat(decoder(type).decode(null, event)).isEqualTo("INSERT 1 v=" + literal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date             | 19782                 | v='2024-02-29'
            list<date>       | [0, 1]                | v=['1970-01-01', '1970-01-02']
            map<text, date>  | {'a': 0}              | v={'a': '1970-01-01'}
            stay             | {'since': 0}          | v={since: '1970-01-01'}
            timestamp        | 1529507596945         | v='2018-06-20T15:13:16.945Z'
            timestamp        | 1529507596945104      | v='2018-06-20T15:13:16.945Z'
            timestamp        | 1529507596945104000   | v='2018-06-20T15:13:16.945Z'
            timestamp        | '2018-06-20 15:13Z'   | v='2018-06-20T15:13:00.000Z'
            timestamp        | 253402214400000       | is unclear
            time             | 54796945104           | v='15:13:16.945104000'
            time             | 54796945              | is unclear
            decimal          | '12.50'               | v=12.50
            decimal          | 'MDk='                | decimal.handling.mode
            blob             | 'MDk='                | v=0x3039
            blob             | '?'                   | not base64
            boolean          | 1                     | v=true
            boolean          | 2                     | Expected a boolean
            date             | 9000000000000000000   | out of range
            """)
    void readsValuesWithoutASchemaOnlyWhereTheyAreClear(String type, String value, String outcome) {
        assertThat(decoder(type).decode(null, "{'op': 'c', 'after': {'id': 1, 'v': " + value + "}}"))
                .contains(outcome);
    }

    private static Decoder decoder(String type) {
        return new Decoder("debezium", "id int PRIMARY KEY, v " + type);
    }
}
