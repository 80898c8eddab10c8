package io.manto.server.transfer;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import com.google.common.io.Files;
import io.manto.api.v1.Format;
import io.manto.core.error.MantoException;
import io.manto.core.type.ValueJson;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The table and the file: a picocli mixin. */
public final class Transfer {
    private static final String NAME = "(\\w+|\"\\w+\")";
    private static final Pattern TABLE = Pattern.compile(NAME + "\\." + NAME);

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec = CommandSpec.create();

    @Parameters(index = "0", paramLabel = "KEYSPACE.TABLE", description = "As in CQL, double quotes keep capitals")
    private String table = "";

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "A .csv, .jsonl or .json file, perhaps with .gz after that; or - for a pipe")
    private Path file = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "csv|jsonl|json",
            description = "Default: by the file's extension, and csv for a pipe")
    private @Nullable String format;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    String keyspace() {
        return part(1);
    }

    String table() {
        return part(2);
    }

    String qualifiedName() {
        return table;
    }

    Path file() {
        return file;
    }

    boolean isPipe() {
        return file.toString().equals("-");
    }

    boolean isGzipped() {
        return Files.getFileExtension(file.toString()).equalsIgnoreCase("gz");
    }

    /** On a terminal, unless the file is what goes to it. */
    Progress progress(boolean measurable) {
        return new Progress(err(), table, !isPipe(), measurable);
    }

    Format format() {
        String name = isGzipped() ? Files.getNameWithoutExtension(file.toString()) : file.toString();
        String implied = isPipe() ? "csv" : Files.getFileExtension(name);
        return switch (Ascii.toLowerCase(format == null ? implied : format)) {
            case "csv" -> Format.CSV;
            case "jsonl", "ndjson" -> Format.JSON_LINES;
            case "json" -> Format.JSON;
            default ->
                throw INVALID.exception(
                        "The format of the file %s is unknown: give --format csv, jsonl or json%s",
                        file, TABLE.matcher(name).matches() ? ". The table comes first, and then the file" : "");
        };
    }

    MantoException cannot(String verb, IOException failure) {
        String reason = failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            reason = "no such file or directory";
        } else if (failure instanceof AccessDeniedException) {
            reason = "permission denied";
        }
        return INVALID.exception("Cannot %s %s: %s", verb, file, Objects.requireNonNullElse(reason, failure));
    }

    private String part(int group) {
        Matcher name = TABLE.matcher(table);
        if (!name.matches()) {
            throw INVALID.exception("'%s' is not a table's name: write it like shop.orders", table);
        }
        return ValueJson.nameOf(name.group(group));
    }
}
