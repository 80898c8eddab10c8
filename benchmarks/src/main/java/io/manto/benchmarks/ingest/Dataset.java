package io.manto.benchmarks.ingest;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.manto.benchmarks.workload.Users;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The users as a CSV file and a JSON Lines file, in a directory that goes when it is closed. */
public final class Dataset implements AutoCloseable {
    static final List<String> COLUMNS = Splitter.on(", ").splitToList(Users.COLUMNS);

    private final Path directory = Files.createTempDirectory("manto-rows");
    private final Users users;

    public Dataset(Users users) throws IOException {
        this.users = users;
        ObjectMapper json = new ObjectMapper();
        // No value of a user needs quotes in CSV.
        Joiner commas = Joiner.on(',');
        try (Writer csv = Files.newBufferedWriter(input("csv"));
                Writer jsonLines = Files.newBufferedWriter(input("jsonl"))) {
            csv.write(commas.join(COLUMNS) + '\n');
            for (long id = 0; id < users.rows(); id++) {
                Object[] row = users.row(id);
                csv.write(commas.join(row) + '\n');
                jsonLines.write(json.writeValueAsString(byName(row)) + '\n');
            }
        }
    }

    Users users() {
        return users;
    }

    Path input(String extension) {
        return directory.resolve("users." + extension);
    }

    Path output(String extension) {
        return directory.resolve("exported." + extension);
    }

    private static Map<String, Object> byName(Object[] row) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < row.length; i++) {
            fields.put(COLUMNS.get(i), row[i]);
        }
        return fields;
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
