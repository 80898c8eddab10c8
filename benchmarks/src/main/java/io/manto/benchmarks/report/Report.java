package io.manto.benchmarks.report;

import com.google.common.base.CharMatcher;
import io.manto.benchmarks.load.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One suite's results: printed, and kept in a file that grows with each table. */
public final class Report {
    private final Path directory;
    private final Path file;
    private final StringBuilder text = new StringBuilder();

    public Report(Path directory, String name) {
        this.directory = directory;
        this.file = directory.resolve(name + ".md");
    }

    public static String format(Object cell) {
        if (!(cell instanceof Number number)) {
            return cell.toString();
        }
        double value = number.doubleValue();
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 1 ? "%.1f" : "%.2f", value);
    }

    public void table(String title, List<String> header, List<List<Object>> rows) throws IOException {
        StringBuilder table = new StringBuilder("## " + title + "\n\n" + line(header));
        table.append("|---").append("|---:".repeat(header.size() - 1)).append("|\n");
        rows.forEach(row -> table.append(line(row)));
        System.out.println(table);
        Files.writeString(file, text.append(table).append('\n'));
    }

    /** A row for each workload, and a column of rates for each run. */
    public void rates(String title, Map<String, List<Measurement>> runs) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        for (String workload : runs.values().stream()
                .flatMap(List::stream)
                .map(Measurement::workload)
                .distinct()
                .toList()) {
            List<Object> row = new ArrayList<>(List.of(workload));
            runs.values()
                    .forEach(run -> row.add(run.stream()
                            .filter(measured -> measured.workload().equals(workload))
                            .<Object>map(Measurement::perSecond)
                            .findFirst()
                            .orElse("")));
            rows.add(row);
        }
        table(
                title,
                Stream.concat(Stream.of("per second"), runs.keySet().stream()).toList(),
                rows);
    }

    public void chart(String title, Map<String, Double> ratios) throws IOException {
        RatioChart.write(
                title,
                ratios,
                directory.resolve(CharMatcher.is(' ').replaceFrom(title.toLowerCase(Locale.ROOT), '-') + ".png"));
    }

    private static String line(List<?> cells) {
        return cells.stream().map(Report::format).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
