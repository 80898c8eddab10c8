package io.manto.cql.describe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.MantoException;
import io.manto.core.schema.Schema;
import io.manto.cql.ddl.Schemas;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Describe;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DescriberTest {
    private static final Schema SHOP = Schemas.shop();

    @ParameterizedTest
    @ValueSource(strings = {"DESCRIBE SCHEMA", "DESCRIBE SCHEMA WITH INTERNALS"})
    void theOutputRecreatesTheSchema(String statement) {
        List<Description> before = describe(statement, SHOP);
        Schema copy = Schemas.apply(
                Schema.EMPTY, before.stream().map(Description::createStatement).collect(joining("\n")));

        assertThat(describe(statement, copy)).isEqualTo(before);
        assertThat(copy.storageIds()).hasSameSizeAs(SHOP.storageIds());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DESC KEYSPACE         | shop spot area items by_label items_name_idx items_name_idx_1 items_name_idx_2 \
            "Sales" "Sales_note_idx" by_day totals tills visits
            DESC ONLY KEYSPACE    | shop
            DESC "Sales"          | "Sales" "Sales_note_idx" by_day totals tills
            DESC shop.by_label    | by_label
            DESC TABLES           | items "Sales" visits
            DESC TYPES            | area spot
            DESC SOURCES          | tills
            """)
    void listsWhatItNamesInOrder(String statement, String names) {
        assertThat(describe(statement, SHOP).stream().map(Description::name).collect(joining(" ")))
                .isEqualTo(names);
    }

    @Test
    void aTableIsLaidOutAsInCassandra() {
        assertThat(describe("DESC TABLE items", SHOP).get(0).createStatement())
                .startsWith("""
                        CREATE TABLE shop.items (
                            shop int,
                            aisle int,
                            slot int,
                            owner text static,
                            cents int,
                        """)
                .contains("""
                            PRIMARY KEY ((shop, aisle), slot)
                        ) WITH CLUSTERING ORDER BY (slot DESC)
                            AND additional_write_policy = '99p'
                            AND allow_auto_snapshot = true
                            AND bloom_filter_fp_chance = 0.1
                        """)
                .endsWith("    AND speculative_retry = '90p';");
    }

    @Test
    void aViewShowsItsFilterAndItsAggregates() {
        assertThat(describe("DESC by_day", SHOP).get(0).createStatement())
                .contains(
                        "WHERE day IS NOT NULL AND id > (int)-1 AND (note = 'it''s' OR cents BETWEEN 1 AND 2 * (3 + 4))");
        assertThat(describe("DESC MATERIALIZED VIEW totals", SHOP).get(0).createStatement())
                .contains("SELECT day, count(*) AS count, max(id) AS last, sum(cents) AS sum_cents", "GROUP BY day");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"DESC nothing", "DESC TABLE totals", "DESC INDEX items", "DESC FUNCTION f", "DESC KEYSPACE other"
            })
    void anUnknownNameIsRefused(String statement) {
        assertThatThrownBy(() -> describe(statement, SHOP))
                .isInstanceOf(MantoException.class)
                .hasMessageContaining("not found");
    }

    private static List<Description> describe(String statement, Schema schema) {
        return Describer.describe((Describe) CqlParser.parse(statement).statement(), Schemas.KEYSPACE, schema);
    }
}
