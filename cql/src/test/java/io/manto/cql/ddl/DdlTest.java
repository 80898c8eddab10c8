package io.manto.cql.ddl;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.predicate.Folding;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.UserType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlTest {
    private static final Schema SHOP = Schemas.shop();

    @ParameterizedTest
    @CsvFileSource(resources = "refusals.txt", delimiter = '|', quoteCharacter = '`')
    void refuses(ErrorCode code, String statement, String phrase) {
        assertThatThrownBy(() -> Schemas.apply(SHOP, statement))
                .hasMessageContaining(phrase)
                .isInstanceOfSatisfying(
                        MantoException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE KEYSPACE IF NOT EXISTS shop WITH replication = {'class': 'SimpleStrategy'}",
                "CREATE TABLE IF NOT EXISTS items (a int PRIMARY KEY)",
                "CREATE INDEX IF NOT EXISTS ON items (name)",
                "CREATE SOURCE IF NOT EXISTS tills FROM TOPIC 'other' INTO items",
                "ALTER TABLE items ADD IF NOT EXISTS name int",
                "ALTER TYPE spot RENAME IF EXISTS nothing TO something",
                "DROP TABLE IF EXISTS nowhere.items",
                "DROP MATERIALIZED VIEW IF EXISTS items"
            })
    void leavesTheSchemaAloneWhenThereIsNothingToDo(String statement) {
        assertThat(Schemas.run(SHOP, statement)).isEqualTo(new DdlResult(SHOP, null, List.of()));
    }

    @Test
    void anIndexIsAChangeToItsTable() {
        assertThat(Schemas.run(SHOP, "DROP INDEX by_label").event())
                .isEqualTo(new DdlResult.Event(DdlResult.Change.UPDATED, DdlResult.Target.TABLE, "shop", "items"));
    }

    @Test
    void defaultIndexNamesAreNumbered() {
        assertThat(table(SHOP, "items").indexes())
                .extracting(index -> index.name() + " " + index.kind())
                .containsExactly(
                        "items_name_idx LOCAL",
                        "items_name_idx_1 GLOBAL",
                        "items_name_idx_2 PARTITION",
                        "by_label LOCAL");
    }

    @Test
    void sasiFoldsCaseOnlyWithItsAnalyzerAndSaysSo() {
        String create = "CREATE CUSTOM INDEX ON items (owner) USING 'org.apache.cassandra.index.sasi.SASIIndex'"
                + " WITH OPTIONS = {'mode': 'CONTAINS', 'case_sensitive': 'false'";
        DdlResult plain = Schemas.run(SHOP, create + "}");
        DdlResult folded = Schemas.run(
                SHOP, create + ", 'analyzer_class': 'org.apache.cassandra.index.sasi.analyzer.NonTokenizingAnalyzer'}");

        assertThat(plain.warnings()).singleElement().asString().contains("case_sensitive");
        assertThat(Iterables.getLast(table(plain.schema(), "items").indexes()).folding())
                .isEqualTo(Folding.NONE);
        Index index = Iterables.getLast(table(folded.schema(), "items").indexes());
        assertThat(index.folding().ignoreCase() && index.substrings()).isTrue();
    }

    @Test
    void aColumnThatComesBackHasANewId() {
        Table items = table(Schemas.apply(SHOP, "ALTER TABLE items ADD gone int"), "items");
        assertThat(items.column("gone").id())
                .isGreaterThan(items.droppedColumns().get(0).id());
    }

    @Test
    void viewsFollowTheirTable() {
        Schema schema =
                Schemas.apply(SHOP, "ALTER TABLE \"Sales\" ADD till int; ALTER TABLE \"Sales\" RENAME id TO \"No\"");
        Table view = table(schema, "by_day");

        assertThat(view.column("till")).isEqualTo(table(schema, "Sales").column("till"));
        assertThat(view.clustering()).extracting(Column::name).containsExactly("No");
        assertThat(requireNonNull(view.view()).whereClause()).contains("\"No\" > (int)-1");
        assertThat(table(schema, "totals").columns())
                .extracting(Column::name)
                .containsExactly("day", "count", "last", "sum_cents");
    }

    @Test
    void alterTypeReachesEveryCopy() {
        Schema schema = Schemas.apply(SHOP, "ALTER TYPE spot ADD y int; ALTER TYPE spot RENAME x TO east");
        List<CqlType> users = List.of(
                table(schema, "items").column("place").type(),
                table(schema, "items").column("trail").type(),
                schema.keyspaces().get(0).type("area").orElseThrow());

        assertThat(users)
                .allMatch(user -> user.references(type -> type instanceof UserType spot
                        && spot.fieldNames().equals(List.of("east", "tags", "y"))
                        && spot.frozen()));
    }

    @Test
    void truncateRetiresTheStorageOfTheTableItsIndexesAndItsViews() {
        Schema schema = Schemas.apply(SHOP, "TRUNCATE \"Sales\"");
        assertThat(Sets.difference(SHOP.storageIds(), schema.storageIds()))
                .containsExactlyInAnyOrder(
                        table(SHOP, "Sales").storageId(),
                        table(SHOP, "Sales").indexes().get(0).storageId(),
                        table(SHOP, "by_day").storageId(),
                        table(SHOP, "totals").storageId());
    }

    @Test
    void rebuildRetiresOnlyItsSubject() {
        Schema schema = Schemas.apply(SHOP, "REBUILD INDEX items_name_idx; REBUILD MATERIALIZED VIEW totals");
        assertThat(Sets.difference(SHOP.storageIds(), schema.storageIds()))
                .containsExactlyInAnyOrder(
                        table(SHOP, "items").indexes().get(0).storageId(),
                        table(SHOP, "totals").storageId());
    }

    @Test
    void aKeyspaceTakesItsContentsWithIt() {
        assertThat(Schemas.apply(SHOP, "DROP KEYSPACE shop").objects()).isEmpty();
    }

    @Test
    void typesCannotGrowWithoutBound() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(level -> "CREATE TYPE t%d (a frozen<t%d>, b frozen<t%d>);".formatted(level + 1, level, level))
                .collect(joining("", "CREATE TYPE t0 (a int);", ""));
        assertThatThrownBy(() -> Schemas.apply(SHOP, doubling)).hasMessageContaining("types in all");
    }

    private static Table table(Schema schema, String name) {
        return schema.table(Schemas.KEYSPACE, name);
    }
}
