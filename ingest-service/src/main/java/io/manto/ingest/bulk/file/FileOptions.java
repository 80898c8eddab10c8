package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.manto.core.bulk.FileFormat;
import io.manto.ingest.bulk.spelling.Habits;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the user has said of a file. The names are the same for the command, REST and gRPC. */
public record FileOptions(Charset encoding, boolean dryRun, boolean skipUnknownColumns, Habits habits, Csv csv) {
    /**
     * Null leaves a choice to the file.
     *
     * @param columns the column of each field, in place of a header's
     * @param nullText the unquoted field that means null, in place of the empty one
     */
    record Csv(
            @Nullable Character separator,
            @Nullable Boolean header,
            @Nullable List<String> columns,
            int skipLines,
            @Nullable String nullText,
            Backslashes.@Nullable Style escapes,
            @Nullable Boolean trim,
            boolean keepApostrophes) {}

    /** Throws {@code INVALID} for a bad value, and for an option that the format lacks. */
    public static FileOptions parse(FileFormat format, Map<String, String> options) {
        Given given = new Given(new HashMap<>(options));
        FileOptions parsed = new FileOptions(
                Objects.requireNonNullElse(given.take("encoding", "a name like windows-1252", Charset::forName), UTF_8),
                given.isOn("dry-run"),
                given.isOn("skip-unknown-columns"),
                new Habits(
                        given.choice("date-order", Habits.DateOrder.class),
                        given.choice("date-numbers", Habits.DateNumbers.class),
                        given.choice("decimal", Habits.DecimalMark.class),
                        Objects.requireNonNullElse(
                                given.take("time-zone", "like Europe/Paris or +01:00", ZoneId::of), ZoneOffset.UTC)),
                csv(format == FileFormat.CSV ? given : new Given(new HashMap<>())));
        given.rest().keySet().stream().findFirst().ifPresent(name -> {
            throw INVALID.exception(
                    "There is no option '%s' for %s", excerpt(name), format == FileFormat.CSV ? "CSV" : "JSON");
        });
        return parsed;
    }

    private static Csv csv(Given given) {
        return new Csv(
                given.take("separator", "one character, or tab", FileOptions::separator),
                given.flag("header"),
                given.take("columns", "a list of names", Splitter.on(',').trimResults()::splitToList),
                Objects.requireNonNullElse(given.take("skip-lines", "a count", FileOptions::count), 0),
                given.take("null", "text", text -> text),
                given.choice("escapes", Backslashes.Style.class),
                given.flag("trim"),
                given.isOn("keep-apostrophes"));
    }

    private static @Nullable Character separator(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return '\t';
        }
        return text.length() == 1 && !"\"\\\r\n".contains(text) ? text.charAt(0) : null;
    }

    private static @Nullable Integer count(String text) {
        int count = Integer.parseInt(text);
        return count < 0 ? null : count;
    }

    private record Given(Map<String, String> rest) {
        /** The parser throws, or gives null, for a bad value. */
        <T> @Nullable T take(String name, String expectation, Function<String, @Nullable T> parser) {
            String text = rest.remove(name);
            if (text == null) {
                return null;
            }
            try {
                T value = parser.apply(text);
                if (value != null) {
                    return value;
                }
            } catch (IllegalArgumentException | DateTimeException bad) {
                // Reported below.
            }
            throw INVALID.exception("The option %s must be %s, not '%s'", name, expectation, excerpt(text));
        }

        <E extends Enum<E>> @Nullable E choice(String name, Class<E> choices) {
            String expectation = "one of " + Ascii.toLowerCase(Arrays.toString(choices.getEnumConstants()));
            return take(name, expectation, text -> Enum.valueOf(choices, Ascii.toUpperCase(text)));
        }

        @Nullable
        Boolean flag(String name) {
            return take(name, "true or false", Map.of("", true, "true", true, "false", false)::get);
        }

        boolean isOn(String name) {
            return Objects.equals(flag(name), true);
        }
    }
}
