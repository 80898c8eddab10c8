package io.manto.core.predicate;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredicateTest {
    private static final Folding NO_CASE = new Folding(true, false, false);
    private static final Table TABLE = Table.builder(1, "k", "t")
            .columns(List.of(
                    Column.partitionKey(0, "id", ScalarType.INT, 0),
                    Column.regular(1, "name", ScalarType.TEXT),
                    Column.regular(2, "labels", new MapType(ScalarType.TEXT, ScalarType.TEXT, false))))
            .build();
    private static final Row FULL = row(Map.of(
            "id",
            Values.ofInt(1),
            "name",
            text("Abba"),
            "labels",
            Composites.packEntries(List.of(text("Env"), text("Prod")))));
    private static final Row NULLS = row(Map.of("id", Values.ofInt(1)));

    private static final List<Predicate> TRUE_OF_FULL = List.of(
            new Predicate.NotNull(1),
            new Predicate.Comparison(1, Operator.NOT_EQUAL, text("abba"), Folding.NONE),
            new Predicate.Comparison(1, Operator.EQUAL, text("abba"), NO_CASE),
            new Predicate.In(1, false, List.of(text("a"), text("abba")), NO_CASE),
            new Predicate.In(1, true, List.of(), Folding.NONE),
            new Predicate.Contains(2, text("prod"), NO_CASE),
            new Predicate.ContainsKey(2, text("Env"), Folding.NONE),
            new Predicate.MapEntry(2, text("Env"), text("Prod")),
            new Predicate.Like(1, false, text("ab"), true, NO_CASE),
            new Predicate.TupleComparison(List.of(0, 1), Operator.LESS, List.of(Values.ofInt(1), text("B"))));

    @Test
    void aNullMatchesNothing() {
        assertThat(TRUE_OF_FULL)
                .allMatch(predicate -> predicate.test(TABLE, FULL))
                .noneMatch(predicate -> predicate.test(TABLE, NULLS));
    }

    @Test
    void keysAndValuesOfAMapAreToldApart() {
        assertThat(new Predicate.Contains(2, text("Env"), Folding.NONE).test(TABLE, FULL))
                .isFalse();
        assertThat(new Predicate.ContainsKey(2, text("Prod"), Folding.NONE).test(TABLE, FULL))
                .isFalse();
    }

    @Test
    void everyPredicateIsReadBackAsItWasWritten() {
        Predicate all =
                new Predicate.Or(List.of(new Predicate.And(TRUE_OF_FULL), new Predicate.Token(Operator.GREATER, -7)));
        ByteWriter out = new ByteWriter();
        PredicateCodec.write(out, all);

        assertThat(PredicateCodec.read(new ByteReader(out.toArray())))
                .usingRecursiveComparison()
                .isEqualTo(all);
    }

    @ParameterizedTest
    @CsvSource({
        "false, Ab, true, true", "false, ba, true, false", "true, ba, false, true", "true, bb, false, false",
        "true, bb, true, true", "false, Abba, false, true", "false, Abb, false, false", "true, Abbas, true, false"
    })
    void likeIsAnchoredWhereItHasNoWildcard(boolean anyBefore, String text, boolean anyAfter, boolean matches) {
        assertThat(new Predicate.Like(1, anyBefore, text(text), anyAfter, Folding.NONE).test(TABLE, FULL))
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({
        "Ærøskøbing, AEroskobing",
        "Łódź, Lodz",
        "Straße, Strasse",
        "ﬁn, fin",
        "Þór, THor",
        "Київ, Київ",
        "e\u0301, e\u0301"
    })
    void asciiFoldingReplacesLatinLookAlikes(String text, String folded) {
        assertThat(Values.toText(new Folding(false, false, true).apply(text(text))))
                .isEqualTo(folded);
    }

    private static Row row(Map<String, byte[]> values) {
        return Row.of(TABLE, column -> values.get(column.name()));
    }

    private static byte[] text(String text) {
        return Values.ofText(text);
    }
}
