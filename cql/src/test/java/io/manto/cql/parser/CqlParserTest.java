package io.manto.cql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.cql.syntax.Assignment;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Expression.Arithmetic;
import io.manto.cql.syntax.Expression.BindMarker;
import io.manto.cql.syntax.Expression.ColumnName;
import io.manto.cql.syntax.Expression.Literal;
import io.manto.cql.syntax.Modification;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.Relation;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;
import io.manto.cql.syntax.Using;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CqlParserTest {
    private static final List<String> STATEMENTS = Script.split("""
            SELECT JSON DISTINCT a, b AS c, count(*), (a + 1) * -b, cast(a AS text), m['x'], s[1..3], s[..?], u.f.g,
                (int) 1, (frozen<list<int>>) [1], ks.f(a), token(a, b), {a: 1}, {1: a}, (u).f, ttl(a) FROM ks."T"
                WHERE (a, b) > (1, 2) AND token(a) <= token(?) AND (c = 1 OR (d IN () AND e NOT IN ?)) AND m[1] != 2
                AND f BETWEEN 1 AND 2 AND g LIKE 'a%' AND h IS NOT NULL AND m CONTAINS KEY (1, 2) AND (a, b) IN ((1, 2), ?)
                GROUP BY a, floor(t, 1h30m) ORDER BY a DESC, b PER PARTITION LIMIT 1 LIMIT :n ALLOW FILTERING ALLOW STALE;
            SELECT json, distinct, key, source, topic, check, global, between, explain, p, P FROM stale;
            EXPLAIN ANALYZE SELECT * FROM t;
            INSERT INTO t (a, b) VALUES (-1.5e3, {x: [0x, 0xAB], y: {1, 2}}) IF NOT EXISTS USING TTL 1 AND TIMESTAMP ?;
            INSERT INTO t JSON $$ {"a": 1} $$ DEFAULT UNSET;
            UPDATE t USING TTL ? SET a = a + 1, l = [1] + l, m['k'] = 1, u.f = null, c -= 1 WHERE k = 1 IF a IN (1) AND u.f > 2;
            DELETE a, m[1], u.f FROM t USING TIMESTAMP 1 WHERE k = 1 IF EXISTS;
            BEGIN UNLOGGED BATCH USING TIMESTAMP 1 INSERT INTO t (a) VALUES (1); DELETE FROM t WHERE a = 1 APPLY BATCH;
            BEGIN BATCH APPLY BATCH; USE ks; TRUNCATE t; TRUNCATE TABLE ks.t;
            CREATE KEYSPACE IF NOT EXISTS k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
            ALTER KEYSPACE IF EXISTS k WITH durable_writes = false; DROP SCHEMA k;
            CREATE TABLE t (a int, b timestamp, s map<text, frozen<ks.u>> STATIC, PRIMARY KEY ((a), b),)
                WITH CLUSTERING ORDER BY (b DESC) AND comment = 'x' AND id = 5a1c395e-b41f-11e5-9f22-ba0be0483c18;
            ALTER TABLE t ADD IF NOT EXISTS (a int, b tuple<int, text> STATIC); ALTER TABLE t DROP IF EXISTS (a, b);
            ALTER TABLE t DROP compact; ALTER TABLE t RENAME a TO b AND c TO d; ALTER TABLE t WITH comment = '';
            CREATE TYPE u (a int, b text); ALTER TYPE u ADD c int; ALTER TYPE u RENAME a TO b; DROP TYPE IF EXISTS u;
            CREATE INDEX ON t ((a, b), c); CREATE GLOBAL INDEX i ON t (KEYS(m)); DROP INDEX ks.i;
            CREATE CUSTOM INDEX IF NOT EXISTS ON t (a) USING 'sai' WITH OPTIONS = {'ascii': true};
            CREATE MATERIALIZED VIEW v AS SELECT a, sum(b) AS s FROM t WHERE a IS NOT NULL GROUP BY a PRIMARY KEY (a);
            ALTER MATERIALIZED VIEW v WITH comment = 'x'; DROP MATERIALIZED VIEW v;
            REBUILD INDEX i; CHECK MATERIALIZED VIEW ks.v;
            CREATE SOURCE IF NOT EXISTS s FROM TOPIC 'a' INTO t WITH format = 'debezium'; DROP SOURCE s;
            DESCRIBE CLUSTER; DESC FULL SCHEMA WITH INTERNALS; DESC SOURCES; DESC ONLY KEYSPACE; DESC type; DESC ks.t;
            DESC MATERIALIZED VIEW v; DESC COLUMNFAMILIES; DESC SOURCE s;
            CREATE ROLE r WITH PASSWORD = 'x' AND LOGIN = true AND ACCESS TO ALL DATACENTERS; ALTER USER 'u' NOSUPERUSER;
            DROP USER IF EXISTS u; GRANT SELECT, MODIFY ON ks.t TO r; GRANT a TO b; REVOKE ALL ON ALL KEYSPACES FROM r;
            LIST ROLES OF r NORECURSIVE; LIST USERS; LIST ALL PERMISSIONS ON ROLE r OF s;
            """).statements();

    static List<String> statements() {
        return STATEMENTS;
    }

    @ParameterizedTest
    @MethodSource("statements")
    void accepts(String text) {
        assertThatCode(() -> CqlParser.parse(text)).doesNotThrowAnyException();
    }

    @Test
    void mutatedStatementsParseOrAreRefusedCleanly() {
        Random random = new Random(1);
        List<String> words = Splitter.onPattern("\\b|\\s|(?<=[^\\w])").splitToList(String.join(" ", STATEMENTS));
        for (int i = 0; i < 5_000; i++) {
            String statement = STATEMENTS.get(random.nextInt(random.nextBoolean() ? 8 : STATEMENTS.size()));
            int from = random.nextInt(statement.length());
            int to = Math.min(statement.length(), from + random.nextInt(6));
            String text =
                    statement.substring(0, from) + words.get(random.nextInt(words.size())) + statement.substring(to);
            try {
                CqlParser.parse(text);
            } catch (MantoException refusal) {
                assertThat(refusal.code()).as(text).isIn(ErrorCode.SYNTAX, ErrorCode.INVALID);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'it''s µ€'                           | STRING   | it's µ€
            $$a'$b$$                             | STRING   | a'$b
            -12                                  | INTEGER  | -12
            1.                                   | FLOAT    | 1.
            -infinity                            | FLOAT    | -Infinity
            TRUE /* * */ -- why                  | BOOLEAN  | true
            12345678-1234-1234-1234-12345678901e | UUID     | 12345678-1234-1234-1234-12345678901e
            -1mo2µs                              | DURATION | -1mo2µs
            P1Y2DT3H                             | DURATION | P1Y2DT3H
            NULL                                 | NULL     | null
            """)
    void literalsKeepTheirKindAndText(String text, Literal.Kind kind, String content) {
        assertThat(term(text)).isEqualTo(new Literal(kind, content));
    }

    @Test
    void productsBindTighterAndChainsLeanLeft() {
        assertThat(term("1 - 2 * 3 + 4"))
                .isEqualTo(new Arithmetic(
                        new Arithmetic(number(1), '-', new Arithmetic(number(2), '*', number(3))), '+', number(4)));
    }

    @Test
    void andBindsTighterAndChainsAreFlat() {
        assertThat(select("SELECT * FROM t WHERE (a = 1 OR a = 2) OR a = 3 AND (a = 4 AND a = 5)")
                        .where())
                .containsExactly(
                        new Relation.Or(List.of(is(1), is(2), new Relation.And(List.of(is(3), is(4), is(5))))));
    }

    @Test
    void markersAreNumberedInTheOrderOfTheText() {
        ParsedStatement parsed = CqlParser.parse("UPDATE t USING TTL ? AND TIMESTAMP :At SET m[?] = ? WHERE k = ?");
        Modification.Update update = (Modification.Update) parsed.statement();
        assertThat(parsed.bindMarkers()).isEqualTo(5);
        assertThat(update.using()).isEqualTo(new Using(new BindMarker(1, "at"), new BindMarker(0, null)));
        assertThat(update.assignments())
                .containsExactly(new Assignment.SetElement("m", new BindMarker(2, null), new BindMarker(3, null)));
    }

    @Test
    void assignmentsAreClassified() {
        Statement update = CqlParser.parse("UPDATE t SET a = a-1, b = b - 2, c = 3 + c, d += 4, \"E\" = 5 WHERE k = 1")
                .statement();
        assertThat(((Modification.Update) update).assignments())
                .containsExactly(
                        new Assignment.Add("a", number(-1)),
                        new Assignment.Subtract("b", number(2)),
                        new Assignment.Prepend("c", number(3)),
                        new Assignment.Add("d", number(4)),
                        new Assignment.Replace("E", number(5)));
    }

    @Test
    void flagsAreAlsoNames() {
        assertThat(select("SELECT DISTINCT (a) FROM t").distinct()).isTrue();
        assertThat(select("SELECT JSON json FROM t").selectors())
                .containsExactly(new Select.Selector(new ColumnName("json"), null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELEC 1                                          | SYNTAX  | line 1:0 no viable alternative at input 'SELEC'
            SELECT a FORM t                                  | SYNTAX  | line 1:9 mismatched input 'FORM' expecting FROM
            CREATE KEYSPACE shop;                            | SYNTAX  | Add WITH replication
            create view v AS SELECT * FROM t                 | SYNTAX  | Write CREATE MATERIALIZED VIEW
            CREATE UNIQUE INDEX ON t (a)                     | SYNTAX  | Only a primary key is unique
            CREATE TABLE t (a varchar(40) PRIMARY KEY)       | SYNTAX  | no length
            SELECT * FROM t JOIN u ON a = b                  | SYNTAX  | no joins
            SELECT * FROM ks.t x WHERE a = 1                 | SYNTAX  | no aliases
            SELECT * FROM t LIMIT 2 OFFSET 3                 | SYNTAX  | no OFFSET
            SELECT * FROM t WHERE a IS NULL                  | SYNTAX  | by a null
            DELETE FROM ks.t                                 | SYNTAX  | use TRUNCATE
            INSERT INTO t (a) VALUES (1), (2)                | SYNTAX  | has one row
            SELECT * FROM order                              | SYNTAX  | reserved word
            SELECT * FROM t WHERE a = 'b                     | SYNTAX  | line 1:26 a string, quoted name or comment
            SELECT * FROM t WHERE a = b                      | SYNTAX  | Strings go in single quotes
            UPDATE t SET a = b + 1 WHERE k = 1               | SYNTAX  | X = X + <value>
            CREATE ROLE r WITH PASSWORD = secret             | SYNTAX  | input '...'
            ALTER TABLE t WITH a = 1 AND a = 2               | SYNTAX  | Multiple definitions
            CREATE OR REPLACE FUNCTION f(a int) AS 'x;'      | INVALID | User-defined functions
            DROP AGGREGATE a                                 | INVALID | User-defined aggregates
            CREATE TRIGGER a ON t USING 'x'                  | INVALID | Triggers
            ALTER TABLE t ADD v vector<float, 3>             | INVALID | Vector
            CREATE TABLE t (a int) WITH COMPACT STORAGE      | INVALID | COMPACT STORAGE
            ALTER TABLE t ALTER a MASKED WITH mask_null()    | INVALID | Column masks
            """)
    void refusalsNameTheCause(String text, ErrorCode code, String phrase) {
        assertRefused(text, code, phrase);
    }

    @Test
    void longListsAndChainsNeedNoStack() {
        assertThat(CqlParser.parse("SELECT * FROM t WHERE a IN (?" + ",?".repeat(60_000) + ")")
                        .bindMarkers())
                .isEqualTo(60_001);
        assertThat(CqlParser.parse("SELECT * FROM t WHERE a=?" + " OR (a=?)".repeat(30_000))
                        .bindMarkers())
                .isEqualTo(30_001);
        assertThat(CqlParser.parse("BEGIN BATCH " + "DELETE FROM t WHERE a=?;".repeat(10_000) + "APPLY BATCH")
                        .bindMarkers())
                .isEqualTo(10_000);
    }

    @Test
    void limitsAreRefused() {
        assertRefused(" ".repeat(Limits.STATEMENT_CHARACTERS + 1), ErrorCode.INVALID, "the limit is");
        assertRefused("SELECT " + "[".repeat(50_000), ErrorCode.INVALID, "nested");
        assertRefused("SELECT * FROM t WHERE " + "(".repeat(50_000), ErrorCode.INVALID, "nested");
        assertRefused("ALTER TABLE t ADD a " + "list<".repeat(50_000), ErrorCode.INVALID, "nested");
        assertRefused("SELECT a" + " + a".repeat(50_000) + " FROM t", ErrorCode.INVALID, "operators");
        assertRefused("SELECT a" + ".a".repeat(50_000) + " FROM t", ErrorCode.INVALID, "operators");
        assertRefused("/* ".repeat(100_000), ErrorCode.SYNTAX, "never closed");
    }

    @Test
    void scriptsSplitOnlyWhereStatementsEnd() {
        assertThat(Script.split("-- a;\nUSE a;; BEGIN BATCH x; y; APPLY BATCH; SELECT ';"))
                .isEqualTo(new Script(List.of("USE a;", "BEGIN BATCH x; y; APPLY BATCH;"), "SELECT ';"));
        assertThat(CqlParser.keywords()).contains("SELECT", "STALE", "NULL").doesNotContain("(");
    }

    private static void assertRefused(String text, ErrorCode code, String phrase) {
        assertThatThrownBy(() -> CqlParser.parse(text))
                .hasMessageContaining(phrase)
                .isInstanceOfSatisfying(
                        MantoException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }

    private static Select select(String text) {
        return (Select) CqlParser.parse(text).statement();
    }

    private static Relation is(int value) {
        return new Relation.Comparison(new ColumnName("a"), Relation.Operator.EQUAL, number(value));
    }

    private static Literal number(int value) {
        return new Literal(Literal.Kind.INTEGER, Integer.toString(value));
    }

    private static Expression term(String text) {
        Statement insert =
                CqlParser.parse("INSERT INTO t (c) VALUES (" + text + "\n)").statement();
        return ((Modification.Insert) insert).values().get(0);
    }
}
