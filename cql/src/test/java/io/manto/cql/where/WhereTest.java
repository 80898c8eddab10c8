package io.manto.cql.where;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.MantoException;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Relation;
import io.manto.cql.syntax.Select;
import io.manto.cql.term.BindVariables;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhereTest {
    private static final List<String> CLUSTERING = List.of("a", "b", "c");
    private static final List<String> INEQUALITIES = List.of("<", "<=", ">", ">=");

    @Test
    void slicesHoldJustTheRowsThatPassWhicheverWayTheColumnsSort() {
        Random random = new Random(1);
        for (int trial = 0; trial < 500; trial++) {
            Table table = table(random.nextInt(8));
            String clause = randomSlice(random);
            Where where = Where.compile(table, relations(clause), terms(table));
            List<KeyRange> ranges = where.slices(Bindings.NONE, 1)
                    .in(where.partitions(Bindings.NONE).get(0));
            Predicate filter = new Restriction.And(where.all()).bind(Bindings.NONE, restriction -> Folding.NONE);

            assertThat(where.rest()).as(clause).isEmpty();
            for (int i = 1; i < ranges.size(); i++) {
                assertThat(Arrays.compareUnsigned(
                                ranges.get(i - 1).end(), ranges.get(i).start()))
                        .as(clause)
                        .isNotPositive();
            }
            for (int digits = 0; digits < 64; digits++) {
                int clustering = digits;
                Row row = Row.of(table, column -> switch (column.kind()) {
                    case PARTITION_KEY -> Values.ofInt(1);
                    case CLUSTERING -> Values.ofInt((clustering >> (2 * column.position())) & 3);
                    default -> null;
                });
                assertThat(ranges.stream()
                                .anyMatch(range -> range.contains(row.key().bytes())))
                        .as(clause)
                        .isEqualTo(filter.test(table, row));
            }
        }
    }

    @Test
    void partitionsComeOnceEachInTheOrderOfTheirValues() {
        Table table = table(0);
        List<RowKey> rows = delete(table, "p IN (3, -1, 3, 2) AND a = 0 AND b = 0 AND c = 0")
                .rows(Bindings.NONE);

        assertThat(rows).extracting(key -> Values.toInt(key.partitionValue(0))).containsExactly(-1, 2, 3);
    }

    @Test
    void aProductOfInsIsRefusedBeforeItIsMade() {
        String values =
                IntStream.range(0, 2000).mapToObj(Integer::toString).collect(Collectors.joining(", ", "(", ")"));
        WriteKeys keys = delete(table(0), "p = 1 AND a IN %1$s AND b IN %1$s AND c IN %1$s".formatted(values));

        assertThatThrownBy(() -> keys.rows(Bindings.NONE)).hasMessageContaining("cartesian product");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    p = 1 AND p = 1                          | if it includes an Equal
                    p IN (1, 2) AND p = 1                    | if it includes a IN
                    p = 1 AND a > 1 AND a = 2                | both an equality and an inequality
                    p = 1 AND (a, b) > (1, 1) AND a > 4      | More than one restriction was found for the start bound on a
                    p = 1 AND (a, b) > (1, 1) AND b < 4      | not starting with the same column
                    p = 1 AND (a, c) > (1, 1)                | must appear in the PRIMARY KEY order
                    p = 1 AND (a, b) = (1, 2, 3)             | Expected 2 elements in value tuple, but got 3
                    p = 1 AND b = 1                          | preceding column "a" is not restricted
                    p = 1 AND a > 1 AND b = 1                | is restricted by a non-EQ relation
                    p = 1 AND a IN (1, null)                 | Invalid null value in condition for column a
                    p = 1 AND v = 1                          | Non PRIMARY KEY columns found in where clause: v
                    p = 1 AND (a = 1 OR a = 2)               | Unsupported restriction
                    p = 1 AND a != 1                         | Unsupported restriction
                    p = 1 AND a IS NOT NULL                  | Unsupported restriction
                    a = 1                                    | Some partition key parts are missing: p
                    p > 1                                    | Only EQ and IN relation are supported on the partition key
                    token(p) = 1                             | The token function cannot be used
                    """)
    void aDeleteThatDoesNotNameItsRowsIsRefused(String clause, String phrase) {
        assertThatThrownBy(() -> delete(table(0), clause).ranges(Bindings.NONE))
                .isInstanceOf(MantoException.class)
                .hasMessageContaining(phrase);
    }

    private static String randomSlice(Random random) {
        StringBuilder clause = new StringBuilder("p = 1");
        int prefix = random.nextInt(3);
        for (String column : CLUSTERING.subList(0, prefix)) {
            clause.append(" AND %s IN (%d, %d)".formatted(column, random.nextInt(4), random.nextInt(4)));
        }
        for (int side = 0; side < 2; side++) {
            List<String> columns = CLUSTERING.subList(prefix, prefix + random.nextInt(4 - prefix));
            if (!columns.isEmpty()) {
                clause.append(" AND (%s) %s (%s)"
                        .formatted(
                                String.join(", ", columns),
                                INEQUALITIES.get(2 * side + random.nextInt(2)),
                                random.ints(columns.size(), 0, 4)
                                        .mapToObj(Integer::toString)
                                        .collect(Collectors.joining(", "))));
            }
        }
        return clause.toString();
    }

    /** Each bit says whether a clustering column descends. */
    private static Table table(int descending) {
        List<Column> columns = new ArrayList<>(
                List.of(Column.partitionKey(0, "p", ScalarType.INT, 0), Column.regular(4, "v", ScalarType.INT)));
        for (int i = 0; i < CLUSTERING.size(); i++) {
            columns.add(Column.clustering(1 + i, CLUSTERING.get(i), ScalarType.INT, i, ((descending >> i) & 1) == 1));
        }
        return Table.builder(1, "k", "t").columns(columns).build();
    }

    private static WriteKeys delete(Table table, String clause) {
        return WriteKeys.forDelete(table, relations(clause), terms(table), false);
    }

    private static List<Relation> relations(String clause) {
        return ((Select) CqlParser.parse("SELECT * FROM t WHERE " + clause).statement()).where();
    }

    private static TermCompiler terms(Table table) {
        return new TermCompiler(Schema.EMPTY, table, new BindVariables(0));
    }
}
