package io.manto.ingest.bulk.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.bulk.FileEncoder;
import io.manto.core.bulk.FileFormat;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.RandomValues;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "\u00a0",
            "\\",
            "\\\\",
            "\\n",
            "\\\"",
            "\"",
            "'",
            ",",
            ";",
            "\t",
            "\n",
            "\r",
            "\r\n",
            "=",
            "-",
            "@",
            "#",
            "null",
            "NULL",
            "True",
            "k",
            "v",
            "\ufeff",
            "\0",
            "\ud83d\udfff",
            "2024-01-02 03:04:05.000+0000");

    @ParameterizedTest
    @EnumSource
    void valuesOfEveryTypeComeBack(FileFormat format) {
        for (int seed = 0; seed < 150; seed++) {
            RandomValues random = new RandomValues(seed, true);
            RandomValues canonical = new RandomValues(seed, false);
            List<Column> columns = new ArrayList<>(List.of(Column.partitionKey(0, "k", ScalarType.INT, 0)));
            for (String name : List.of("=sum", "A b", "a b", "c,\"d")) {
                columns.add(Column.regular(columns.size(), name, random.type(2)));
            }
            Table table = Table.builder(1, "ks", "t").columns(columns).build();
            List<byte[][]> rows = IntStream.range(0, 12)
                    .mapToObj(row -> columns.stream()
                            .map(column -> column.id() == row + 1
                                    ? null
                                    : (column.type().references(RoundTripTest::hasKeys) ? canonical : random)
                                            .value(column.type()))
                            .toArray(byte[][]::new))
                    .toList();
            assertComesBack(format, table, rows);
        }
    }

    @ParameterizedTest
    @EnumSource
    void awkwardTextComesBack(FileFormat format) {
        Table table = ReadFile.table("k text PRIMARY KEY, v text");
        Random random = new Random(1);
        for (int file = 0; file < 300; file++) {
            List<byte[][]> rows = IntStream.range(0, 4)
                    .mapToObj(row -> new byte[][] {text(random), random.nextInt(9) == 0 ? null : text(random)})
                    .toList();
            assertComesBack(format, table, rows);
        }
    }

    @ParameterizedTest
    @EnumSource
    void longFieldsComeBack(FileFormat format) {
        byte[] field = Values.ofText("a\"\\\n,".repeat(150_000));
        assertComesBack(
                format,
                ReadFile.table("k int PRIMARY KEY, v text"),
                List.of(new byte[][] {Values.ofInt(1), field}, new byte[][] {Values.ofInt(2), field}));
    }

    @Test
    void noCellBeginsAsAFormula() {
        Table table = ReadFile.table("k int PRIMARY KEY, v text");
        List<byte[][]> rows = List.of("=1+1", " @A1", "'-x", "\tx", "a;=1", "'a").stream()
                .map(text -> new byte[][] {Values.ofInt(-1), Values.ofText(text)})
                .toList();
        assertThat(export(FileFormat.CSV, table, rows)).isEqualTo("""
                k,v
                -1,"'=1+1"
                -1,"' @A1"
                -1,"''-x"
                -1,"'\tx"
                -1,"a;=1"
                -1,"'a"
                """);
    }

    /** Odd keys can differ in bytes that no text shows: a tuple cut short, or a boolean of 2. */
    private static boolean hasKeys(CqlType type) {
        return type instanceof SetType || type instanceof MapType;
    }

    private static byte[] text(Random random) {
        return Values.ofText(String.join(
                "",
                random.ints(random.nextInt(4), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .toList()));
    }

    private static void assertComesBack(FileFormat format, Table table, List<byte[][]> rows) {
        String file = export(format, table, rows);
        assertThat(new ReadFile(table, format, "", file).events)
                .as("%.2000s", file)
                .isEqualTo(rows.stream().map(row -> ReadFile.show(table, row)).toList());
    }

    private static String export(FileFormat format, Table table, List<byte[][]> rows) {
        FileEncoder encoder = FileFormats.encoder(
                format, table.columns().stream().map(table::spec).toList());
        List<byte[][]> selected = rows.stream()
                .map(row ->
                        table.columns().stream().map(column -> row[column.id()]).toArray(byte[][]::new))
                .toList();
        return new String(encoder.encode(selected.subList(0, 1), false), UTF_8)
                + new String(encoder.encode(selected.subList(1, rows.size()), true), UTF_8);
    }
}
