package io.manto.ingest.bulk.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.manto.core.bulk.FileFormat;
import io.manto.core.error.Limits;
import io.manto.core.schema.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.input.CircularInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FileReadingTest {
    private static final Table TABLE = ReadFile.table("k int PRIMARY KEY, v text");

    /** files.txt says how its cases are written. */
    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        String cases = Resources.toString(Resources.getResource(getClass(), "files.txt"), UTF_8);
        return Splitter.on("\n== ").splitToStream(cases).skip(1).map(text -> {
            List<String> lines = text.stripTrailing().lines().toList();
            return DynamicTest.dynamicTest(lines.get(0), () -> check(lines));
        });
    }

    private static void check(List<String> lines) {
        List<String> setup = Splitter.on(" / ").splitToList(lines.get(1) + " / ");
        int divider = lines.indexOf("--");
        String file = (String.join("\n", lines.subList(2, divider)) + "\n")
                .replace('␍', '\r')
                .replace('␉', '\t')
                .replace('␣', ' ')
                .replace("<BOM>", "\ufeff");
        ReadFile read =
                new ReadFile(ReadFile.table(setup.get(1)), FileFormat.valueOf(setup.get(0)), setup.get(2), file);
        List<String> actual = Stream.concat(
                        read.events.stream(), read.notes.stream().map(note -> "note: " + note))
                .map(event -> event.replace('\n', '␊').replace('\t', '␉').replace('\0', '␀'))
                .toList();
        List<String> expected = lines.subList(divider + 1, lines.size());
        assertThat(actual).as(lines.get(0)).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
            List<String> parts = Splitter.on('…').omitEmptyStrings().splitToList(expected.get(i));
            if (expected.get(i).contains("…")) {
                assertThat(actual.get(i))
                        .as(lines.get(0))
                        .startsWith(parts.get(0))
                        .containsSubsequence(parts);
            } else {
                assertThat(actual.get(i)).as(lines.get(0)).isEqualTo(expected.get(i));
            }
        }
    }

    @Test
    void bytesAreTextOnlyInTheirEncoding() {
        String file = "k,v\n1,a\n2,é\n";
        assertThat(read("", file.getBytes(UTF_16))).containsExactly("1 | 'a'", "2 | 'é'");
        assertThat(read("encoding=windows-1252", file.getBytes(ISO_8859_1))).containsExactly("1 | 'a'", "2 | 'é'");
        assertThat(read("", file.getBytes(ISO_8859_1)))
                .singleElement()
                .asString()
                .contains("Line 3 is not UTF-8", "--encoding");
    }

    @Test
    void aLateValueThatContradictsAnEarlierReadingStopsTheLoad() {
        String file = "k,v\n1,25/12/2024\n2,01/02/2024\n" + "3,2024-01-01\n".repeat(6000) + "4,12/25/2024\n";
        assertThat(new ReadFile(ReadFile.table("k int PRIMARY KEY, v date"), FileFormat.CSV, "", file).events)
                .hasSize(6003)
                .last()
                .asString()
                .contains("stopped: Line 6004", "'12/25/2024'", "'01/02/2024'", "--date-order");
    }

    @Test
    void aLateEscapeOfCqlshIsRead() {
        String file = "1,a\r\n".repeat(120_000) + "2,\"b, \\\"c\\\"\"\r\n";
        assertThat(read("", file.getBytes(UTF_8))).hasSize(120_001).endsWith("2 | 'b, \"c\"'");
    }

    @ParameterizedTest
    @EnumSource
    void aRowWithoutEndIsRefused(FileFormat format) {
        String start = format == FileFormat.CSV ? "k,v\n1,\"" : "\n{\"k\": 1, \"v\": \"";
        InputStream endless = new SequenceInputStream(
                new ByteArrayInputStream(start.getBytes(UTF_8)), new CircularInputStream(new byte[] {'a'}, -1));
        assertThat(new ReadFile(TABLE, format, "", endless).events)
                .singleElement()
                .asString()
                .contains("stopped: Line", "over " + Limits.FILE_ROW_CHARACTERS + " characters");
    }

    private static List<String> read(String options, byte[] file) {
        return new ReadFile(TABLE, FileFormat.CSV, options, new ByteArrayInputStream(file)).events;
    }
}
