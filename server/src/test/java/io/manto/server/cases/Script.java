package io.manto.server.cases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.regex.Pattern;

/** A file of cases, in the format of {@code cases/README.md}. */
record Script(Path file, List<Step> steps) {
    private static final String ORDERED = "----";
    private static final String UNORDERED = "---- unordered";

    static Script read(Path file) throws IOException {
        List<String> text = new ArrayList<>(Files.readAllLines(file));
        text.add("");
        ListIterator<String> lines = text.listIterator();
        List<Step> steps = new ArrayList<>();
        while (lines.hasNext()) {
            String line = lines.next().strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                steps.add(new Step(lines.nextIndex(), readStatement(line, lines), readAnswer(lines)));
            }
        }
        return new Script(file, steps);
    }

    private static String readStatement(String firstLine, ListIterator<String> lines) {
        Pattern ending = Pattern.compile(firstLine.matches("(?i)BEGIN\\b.*") ? "(?i)APPLY\\s+BATCH\\s*;$" : ";$");
        StringBuilder cql = new StringBuilder(firstLine);
        while (!ending.matcher(cql).find()) {
            String line = lines.next().stripTrailing();
            if (!line.strip().startsWith("#")) {
                cql.append('\n').append(line);
            }
        }
        return cql.toString();
    }

    private static Answer readAnswer(ListIterator<String> lines) {
        String marker = lines.next().strip();
        if (!marker.equals(ORDERED) && !marker.equals(UNORDERED)) {
            lines.previous();
            return Answer.SUCCESS;
        }
        List<String> answer = new ArrayList<>();
        for (String line = lines.next(); !line.isBlank(); line = lines.next()) {
            answer.add(line);
        }
        return Answer.parse(answer, marker.equals(ORDERED));
    }

    record Step(int line, String cql, Answer expected) {
        boolean matches(String pattern) {
            return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                    .matcher(cql)
                    .matches();
        }
    }
}
