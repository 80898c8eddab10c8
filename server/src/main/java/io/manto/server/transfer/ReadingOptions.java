package io.manto.server.transfer;

import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say how to read a file: a picocli mixin. They go to the server as they are, which checks them. */
@SuppressWarnings({"UnusedVariable", "NullAway.Init"}) // They are read through the spec.
public final class ReadingOptions {
    @Spec
    private CommandSpec spec;

    @Option(names = "--dry-run", description = "Check every row, and write none")
    private Boolean dryRun;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Default: a byte-order mark's, or UTF-8")
    private String encoding;

    @Option(names = "--skip-unknown-columns", description = "Leave out fields that the table has no column for")
    private Boolean skipUnknownColumns;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "For dates like 01/02/2024")
    private String dateOrder;

    @Option(
            names = "--date-numbers",
            paramLabel = "UNIT",
            description = "For dates that are numbers: spreadsheet, or millis, seconds or days since 1970")
    private String dateNumbers;

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "Of timestamps that name none. Default: UTC")
    private String timeZone;

    @Option(names = "--decimal", paramLabel = "point|comma", description = "For numbers like 1,234")
    private String decimal;

    @Option(names = "--separator", paramLabel = "CHARACTER", description = "CSV: or tab. Default: , ; tab or |")
    private String separator;

    @Option(
            names = "--header",
            paramLabel = "true|false",
            description = "CSV: whether a line names the columns. Default: true if one does")
    private String header;

    @Option(
            names = "--columns",
            paramLabel = "NAME,...",
            description = "CSV: the column of each field. Default: the header's, or cqlsh's order")
    private String columns;

    @Option(names = "--skip-lines", paramLabel = "N", description = "CSV: lines at the top that are not read")
    private String skipLines;

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "CSV: the field that means null. Default: an empty one")
    private String nullText;

    @Option(
            names = "--escapes",
            paramLabel = "STYLE",
            description = "CSV: backslashes are text (none), or cqlsh's escapes (single, double)")
    private String escapes;

    @Option(names = "--trim", description = "CSV: remove spaces around text that has no quotes")
    private Boolean trim;

    @Option(names = "--keep-apostrophes", description = "CSV: keep an apostrophe that stands before a formula")
    private Boolean keepApostrophes;

    Map<String, String> given() {
        Map<String, String> given = new TreeMap<>();
        for (OptionSpec option : spec.options()) {
            Object value = option.getValue();
            if (value != null) {
                given.put(option.longestName().substring("--".length()), value.toString());
            }
        }
        return given;
    }
}
