package io.manto.cql.write;

import static io.manto.core.type.ScalarType.COUNTER;
import static io.manto.core.type.ScalarType.INT;
import static io.manto.core.type.ScalarType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Condition;
import io.manto.core.command.ConditionCodec;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.command.Outcome;
import io.manto.core.error.MantoException;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Index;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.Values;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Statement.Batch;
import io.manto.cql.term.Bindings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class PreparedWriteTest {
    private static final long CLIENT_TIME = 77;
    private static final byte[] ONE = Values.ofInt(1);
    private static final Column K = Column.partitionKey(0, "k", INT, 0);
    private static final Column C = Column.clustering(1, "c", INT, 0, false);
    private static final Table TABLE = Table.builder(2, "ks", "t")
            .columns(List.of(
                    K,
                    C,
                    Column.ofStatic(2, "s", INT),
                    Column.regular(3, "v", TEXT),
                    Column.regular(4, "l", new ListType(TEXT, false)),
                    Column.regular(5, "m", new MapType(INT, INT, false)),
                    Column.regular(6, "u", new UserType("ks", "u", List.of("a", "b"), List.of(INT, INT), false)),
                    Column.regular(7, "w", TEXT)))
            .indexes(List.of(new Index(
                    5,
                    5,
                    "by_l",
                    Index.Kind.LOCAL,
                    4,
                    Index.Target.VALUES,
                    Index.Spelling.LEGACY,
                    Map.of(),
                    Folding.NONE,
                    false)))
            .build();
    private static final Table VIEW = Table.builder(3, "ks", "by_v")
            .columns(List.of(
                    Column.partitionKey(3, "v", TEXT, 0),
                    Column.clustering(0, "k", INT, 0, false),
                    Column.clustering(1, "c", INT, 1, false)))
            .view(new ViewDefinition(2, false, "", Predicate.ALWAYS, false, List.of()))
            .build();
    private static final Table COUNTERS = Table.builder(4, "ks", "counts")
            .columns(List.of(K, Column.regular(1, "n", COUNTER)))
            .build();
    private static final Schema SCHEMA = Schema.EMPTY
            .edit()
            .put(new Keyspace(1, "ks", Map.of(), true, List.of()))
            .put(TABLE)
            .put(VIEW)
            .put(COUNTERS)
            .build();
    private static final Row STORED = row("""
            {"k": 1, "c": 1, "s": 9, "v": "x", "l": ["a", "b"], "u": {"a": 1}}""");

    @Test
    void anInsertWritesItsStaticColumnsToTheStaticRowAndSkipsWhatIsUnset() {
        PreparedWrite insert = prepare("INSERT INTO t (v, w, s, c, k) VALUES (?, ?, 1, 1, ?) USING TTL ?");
        List<Mutation> mutations =
                insert.bind(values(Values.UNSET, null, ONE, ONE), CLIENT_TIME).mutations();

        assertThat(insert.variables()).extracting(ColumnSpec::name).containsExactly("v", "w", "k", "[ttl]");
        assertThat(insert.partitionKeyVariables()).containsExactly(2);
        assertThat(((RowWrite) mutations.get(0)).key().isStatic()).isTrue();
        assertThat(mutations.get(1))
                .isEqualTo(new RowWrite(
                        2, STORED.key(), RowWrite.Kind.INSERT, CLIENT_TIME, 1, List.of(new Edit.Assign(7, null))));
    }

    @Test
    void anUpdateOfNothingButUnsetValuesWritesNothing() {
        assertThat(bind("UPDATE t SET v = ?, l = l + ? WHERE k = 1 AND c = 1", Values.UNSET, null)
                        .mutations())
                .isEmpty();
    }

    @Test
    void aBatchLendsItsTimestampToItsStatements() {
        BoundWrite batch = bind("""
                BEGIN BATCH USING TIMESTAMP 5
                  DELETE FROM t WHERE k IN (1, 2);
                  INSERT INTO t JSON '{"k": 3, "c": 1}' DEFAULT UNSET
                APPLY BATCH""");

        assertThat(batch.logged()).isTrue();
        assertThat(batch.mutations()).extracting(Mutation::timestamp).containsExactly(5L, 5L, 5L);
    }

    @Test
    void aClientsBatchBindsEachStatementApartAndLeavesConditionalTimeToTheLog() {
        PreparedWrite insert = prepare("INSERT INTO t (k, c) VALUES (?, ?) IF NOT EXISTS");
        List<PreparedWrite> twice = List.of(insert, insert);
        byte[] two = Values.ofInt(2);
        BoundWrite batch = PreparedWrite.bindBatch(
                Batch.Kind.LOGGED, twice, List.of(values(ONE, ONE), values(ONE, two)), CLIENT_TIME);

        assertThat(batch.conditions())
                .extracting(Condition::key)
                .doesNotHaveDuplicates()
                .hasSize(2);
        assertThat(batch.mutations()).extracting(Mutation::timestamp).containsOnly(Mutation.NO_TIMESTAMP);
        assertThatThrownBy(() -> PreparedWrite.bindBatch(
                        Batch.Kind.LOGGED, twice, List.of(values(ONE, ONE), values(two, ONE)), CLIENT_TIME))
                .hasMessageContaining("cannot span multiple partitions");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v = 'x'            | true
            v > 'x'            | false
            w < 'x'            | false
            w != 'x'           | true
            w IN ('x', null)   | true
            v IN ()            | false
            m = {}             | true
            l[1] = 'b'         | true
            l[2] = null        | true
            m[1] != null       | false
            u.b = null         | true
            u = {a: 1}         | true
            l CONTAINS 'b'     | true
            m CONTAINS KEY 1   | false
            """)
    void aConditionMeansTheSameAfterItsTripThroughTheLog(String condition, boolean holds) {
        ByteWriter out = new ByteWriter();
        ConditionCodec.write(
                out,
                bind("DELETE FROM t WHERE k = 1 AND c = 1 IF " + condition)
                        .conditions()
                        .get(0));

        assertThat(ConditionCodec.read(new ByteReader(out.toArray())).holds(TABLE, STORED))
                .isEqualTo(holds);
    }

    @Test
    void aFailedConditionReportsTheColumnsThatItNames() {
        ConditionReport report = bind("UPDATE t SET w = '' WHERE k = 1 AND c = 1 IF s = 0 AND v = ''")
                .report();
        ConditionReport.Answer answer = report.answer(new Outcome.NotApplied(List.of(STORED)));

        assertThat(answer.columns()).extracting(ColumnSpec::name).containsExactly("[applied]", "v", "s");
        assertThat(answer.rows().get(0)).isDeepEqualTo(new byte[][] {{0}, Values.ofText("x"), Values.ofInt(9)});
        assertThat(report.answer(new Outcome.NotApplied(List.of())).columns()).hasSize(1);
    }

    @Test
    void aLongValueIsRefusedOnlyWhereItWouldBecomeAKey() {
        String tooLong = "'" + "x".repeat(65_536) + "'";
        String where = " WHERE k = 1 AND c = 1";

        assertThat(bind("UPDATE t SET w = " + tooLong + where).mutations()).hasSize(1);
        assertThatThrownBy(() -> bind("UPDATE t SET v = " + tooLong + where))
                .hasMessageContaining("Key length of 65536");
        assertThatThrownBy(() -> bind("UPDATE t SET l += [" + tooLong + "]" + where))
                .hasMessageContaining("by_l");
    }

    @Test
    void aValueCopiedToManyRowsCountsEachTime() {
        byte[] large = new byte[6 << 20];

        assertThatThrownBy(() -> bind("UPDATE t SET w = ? WHERE k = 1 AND c IN (1, 2, 3)", large))
                .hasMessageContaining("too large");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "refusals.txt", delimiter = '|', quoteCharacter = '`')
    void aBadWriteIsRefusedWithItsCause(String statement, String cause) {
        assertThatThrownBy(() -> bind(statement))
                .isInstanceOf(MantoException.class)
                .hasMessageContaining(cause);
    }

    private static Row row(String json) {
        return Row.of(
                TABLE,
                column -> ValueJson.read(json).has(column.name())
                        ? ValueJson.fromJson(column.type(), ValueJson.read(json).get(column.name()))
                        : null);
    }

    private static PreparedWrite prepare(String cql) {
        return PreparedWrite.compile(SCHEMA, "ks", CqlParser.parse(cql));
    }

    private static BoundWrite bind(String cql, byte[]... values) {
        return prepare(cql).bind(values(values), CLIENT_TIME);
    }

    private static Bindings values(byte[]... values) {
        return new Bindings(Arrays.asList(values), Bindings.NONE.environment());
    }
}
