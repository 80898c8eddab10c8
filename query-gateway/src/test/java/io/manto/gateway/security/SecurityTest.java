package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.SYNTAX;
import static io.manto.core.error.ErrorCode.UNAUTHORIZED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.type.ValueText;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecurityTest {
    private static final String QUICK_HASH = OpenBSDBCrypt.generate("2a", "pw".toCharArray(), new byte[16], 4);
    private static final String REPLICATION =
            " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

    private final SecuredGateway gateway = new SecuredGateway();
    private Engine engine;
    private Caller admin;
    private Caller ada;

    @BeforeEach
    void start() {
        engine = gateway.start(withPassword("first", false));
        admin = logIn("admin", "first");
        run(
                admin,
                "CREATE KEYSPACE ks" + REPLICATION,
                "CREATE TABLE ks.t (p int PRIMARY KEY, a int, b int)",
                "CREATE TABLE ks.other (p int PRIMARY KEY)",
                "CREATE INDEX by_b ON ks.t (b)");
        run(admin, "CREATE MATERIALIZED VIEW ks.v AS SELECT * FROM ks.t WHERE p IS NOT NULL PRIMARY KEY (p)");
        run(admin, "CREATE USER ada WITH HASHED PASSWORD '" + QUICK_HASH + "'", "CREATE ROLE team");
        ada = logIn("ada", "pw").withKeyspace("ks");
    }

    @AfterEach
    void stop() {
        gateway.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT * FROM v                                    | SELECT ON ks.other            | SELECT ON ks.t
            EXPLAIN SELECT * FROM t                            | MODIFY ON ks.t                | SELECT ON KEYSPACE ks
            CHECK MATERIALIZED VIEW v                          | ALTER ON ks.t                 | SELECT ON ALL TABLES IN KEYSPACE ks
            SELECT * FROM system_traces.sessions               | ALL ON KEYSPACE ks            | SELECT ON ALL KEYSPACES
            DELETE FROM t WHERE p = 1 IF EXISTS                | MODIFY ON ks.t                | SELECT ON ks.t
            TRUNCATE t                                         | SELECT, DROP ON ks.t          | MODIFY ON ks.t
            BEGIN BATCH DELETE FROM t WHERE p = 1 DELETE FROM other WHERE p = 1 APPLY BATCH | MODIFY ON ks.t | MODIFY ON ks.other
            CREATE INDEX ON t (a)                              | CREATE ON KEYSPACE ks         | ALTER ON ks.t
            DROP MATERIALIZED VIEW v                           | DROP ON ks.t                  | ALTER ON ks.t
            DROP INDEX IF EXISTS unknown                       | ALTER ON ks.t                 | ALTER ON KEYSPACE ks
            DROP INDEX by_b                                    | ALTER ON ks.other             | ALTER ON ks.t
            CREATE TYPE place (name text)                      | ALL ON ks.t                   | CREATE ON KEYSPACE ks
            DROP KEYSPACE ks                                   | ALL ON ALL TABLES IN KEYSPACE ks | DROP ON KEYSPACE ks
            CREATE ROLE new                                    | ALL ON ALL KEYSPACES          | CREATE ON ALL ROLES
            GRANT SELECT ON t TO team                          | AUTHORIZE ON ks.t             | SELECT ON ks.t
            GRANT team TO ada                                  | ALTER ON ROLE team            | AUTHORIZE ON ROLE team
            LIST ALL PERMISSIONS OF admin                      | AUTHORIZE ON ALL ROLES        | DESCRIBE ON ALL ROLES
            """)
    void aStatementNeedsItsPermission(String statement, String notEnough, String enough) {
        run(admin, "GRANT " + notEnough + " TO ada");
        assertFails(UNAUTHORIZED, ada, statement);
        run(admin, "GRANT " + enough + " TO ada");
        run(ada, statement);
    }

    @Test
    void noGrantLeadsToSuperuserStatus() {
        run(admin, "GRANT ALL ON ALL ROLES TO ada", "GRANT ALL ON ALL KEYSPACES TO ada", "GRANT admin TO team");
        assertFails(
                UNAUTHORIZED,
                ada,
                "CREATE ROLE x WITH SUPERUSER = true",
                "ALTER ROLE ada WITH SUPERUSER = true",
                "ALTER ROLE admin WITH PASSWORD = 'x'",
                "ALTER ROLE team WITH LOGIN = true",
                "GRANT team TO ada",
                "DROP ROLE admin",
                "CREATE SOURCE s FROM TOPIC 'topic' INTO t");
    }

    @Test
    void aLoginAloneReadsTheSchemaAndChangesItsOwnPassword() {
        run(ada, "SELECT * FROM system.local", "SELECT * FROM system_schema.tables", "DESCRIBE SCHEMA", "USE ks");
        assertFails(UNAUTHORIZED, Caller.ANONYMOUS, "SELECT * FROM system.local", "LIST ROLES");
        assertFails(UNAUTHORIZED, ada, "ALTER ROLE team WITH PASSWORD = 'x'", "ALTER ROLE ada WITH LOGIN = true");
        run(ada, "ALTER ROLE ada WITH PASSWORD = 'new'");
        assertThatThrownBy(() -> logIn("ada", "pw")).hasMessageContaining("incorrect");
        assertThat(logIn("ada", "new").roleId()).isEqualTo(ada.roleId());
        assertThat(engine.logins().logIn("ada", "new")).isCompleted();
    }

    @ParameterizedTest
    @CsvSource({
        "REVOKE MODIFY ON ks.t FROM team",
        "REVOKE team FROM ada",
        "DROP ROLE team",
        "ALTER ROLE ada WITH LOGIN = false",
        "DROP ROLE ada"
    })
    void aRevocationReachesPreparedStatementsAndBatches(String revocation) {
        run(admin, "GRANT MODIFY ON ks.t TO team", "GRANT team TO ada");
        Prepared delete = engine.register(ada, "DELETE FROM t WHERE p = 1");
        Options none = Options.of(List.of());
        List<Engine.BatchItem> batch = List.of(new Engine.BatchItem(delete, List.of()));
        engine.execute(ada, delete, none).join();
        engine.executeBatch(ada, Engine.BatchKind.LOGGED, batch, none).join();
        run(admin, revocation);
        assertThat(failureOf(() -> engine.execute(ada, delete, none).join()).code())
                .isEqualTo(UNAUTHORIZED);
        assertThat(failureOf(() -> engine.executeBatch(ada, Engine.BatchKind.LOGGED, batch, none)
                                .join())
                        .code())
                .isEqualTo(UNAUTHORIZED);
    }

    @Test
    void nothingPassesToANewOwnerOfAName() {
        run(
                admin,
                "GRANT SELECT ON ks.other TO ada",
                "DROP TABLE ks.other",
                "CREATE TABLE ks.other (p int PRIMARY KEY)");
        assertFails(UNAUTHORIZED, ada, "SELECT * FROM other");
        run(admin, "DROP ROLE ada", "CREATE USER ada SUPERUSER");
        assertFails(UNAUTHORIZED, ada, "SELECT * FROM other");
    }

    @Test
    void aCreatorOwnsOnlyWhatItCreated() {
        run(admin, "GRANT CREATE ON KEYSPACE ks TO ada");
        run(
                ada,
                "CREATE TABLE ks.mine (p int PRIMARY KEY)",
                "GRANT SELECT ON mine TO team",
                "CREATE TABLE IF NOT EXISTS ks.t (p int PRIMARY KEY)");
        assertFails(UNAUTHORIZED, ada, "SELECT * FROM t");
    }

    @Test
    void listsWhatTheCallerMaySee() {
        run(admin, "GRANT team TO ada", "GRANT SELECT ON KEYSPACE ks TO team", "GRANT MODIFY ON ks.t TO ada");
        assertThat(list(admin, "LIST USERS")).containsExactly("ada false ALL", "admin true ALL");
        assertThat(list(ada, "LIST ROLES")).containsExactly("ada false true {} ALL", "team false false {} ALL");
        assertThat(list(ada, "LIST ALL PERMISSIONS ON t"))
                .containsExactly("ada ada <table ks.t> MODIFY", "team team <keyspace ks> SELECT");
        assertThat(list(admin, "LIST ALL OF ada NORECURSIVE")).containsExactly("ada ada <table ks.t> MODIFY");
    }

    @Test
    void refusesWhatMakesNoSense() {
        run(admin, "GRANT team TO ada");
        assertFails(
                INVALID,
                admin,
                "CREATE ROLE ada",
                "GRANT ada TO team",
                "GRANT SELECT ON ks.v TO ada",
                "GRANT SELECT ON ks.missing TO ada",
                "GRANT SELECT ON KEYSPACE missing TO ada",
                "DROP ROLE admin",
                "ALTER ROLE admin WITH LOGIN = false",
                "CREATE ROLE x WITH PASSWORD = ''",
                "CREATE ROLE x WITH PASSWORD = '" + "x".repeat(73) + "'",
                "CREATE ROLE x WITH HASHED PASSWORD = 'plain'");
        assertFails(SYNTAX, admin, "GRANT SELECT ON ROLE team TO ada");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CREATE ROLE x WITH PASSWORD 'hunter2'
            CREATE ROLE x WITH PASSWORD = hunter2
            CREATE ROLE x WITH PASSWORD = 'it's hunter2'
            CREATE ROLE x WITH PASSWORD = 'hunter2
            CREATE USER x WITH 'hunter2'
            ALTER ROLE x WITH PASWORD = 'hunter2'
            CREATE ROLE x WITH HASHED PASSWORD = 'hunter2'
            """)
    void anErrorNeverShowsAPassword(String statement) {
        assertThat(failureOf(() -> run(admin, statement))).hasMessageNotContaining("hunter2");
    }

    @Test
    void anUnknownRoleLooksLikeAWrongPassword() {
        MantoException wrong = failureOf(() -> logIn("ada", "wrong"));
        assertThat(failureOf(() -> logIn("nobody", "pw"))).hasMessage(wrong.getMessage());
        assertThat(failureOf(() -> logIn("team", ""))).hasMessage(wrong.getMessage());
    }

    @Test
    void aRestartKeepsTheLockAndThePasswordUnlessToldOtherwise() {
        assertThat(gateway.start(AccessPolicy.DEFAULT).logins().required()).isTrue();
        engine = gateway.start(withPassword("second", false));
        assertThatThrownBy(() -> logIn("admin", "second")).hasMessageContaining("incorrect");
        engine = gateway.start(withPassword("second", true));
        run(logIn("admin", "second"), "DROP ROLE ada");
        assertFails(UNAUTHORIZED, admin, "LIST ROLES");
    }

    private static AccessPolicy withPassword(String password, boolean reset) {
        return new AccessPolicy(Optional.empty(), Optional.of(password), reset);
    }

    private Caller logIn(String role, String password) {
        return engine.logins().logIn(role, password).join();
    }

    private Result execute(Caller caller, String cql) {
        return engine.execute(caller, engine.prepare(caller, cql), Options.of(List.of()))
                .join();
    }

    private void run(Caller caller, String... statements) {
        List.of(statements).forEach(cql -> execute(caller, cql));
    }

    private List<String> list(Caller caller, String cql) {
        Result.Rows page = (Result.Rows) execute(caller, cql);
        return page.rows().stream()
                .map(row -> IntStream.range(0, row.length)
                        .mapToObj(
                                i -> ValueText.toPlainText(page.columns().get(i).type(), row[i]))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private void assertFails(ErrorCode code, Caller caller, String... statements) {
        for (String cql : statements) {
            assertThat(failureOf(() -> run(caller, cql)).code()).as(cql).isEqualTo(code);
        }
    }

    private static MantoException failureOf(Runnable action) {
        Throwable failure = catchThrowable(action::run);
        assertThat(failure).isNotNull();
        return MantoException.from(failure);
    }
}
