package io.manto.benchmarks.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.manto.benchmarks.differential.random.Table;
import io.manto.benchmarks.differential.random.Template.Filled;
import io.manto.benchmarks.differential.random.View;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Sends each statement to both servers and judges their answers. Cassandra also keeps a twin of the keyspace, with the
 * same writes but no indexes or views. Where the two servers differ, an unpaged scan of the twin decides.
 */
final class Referee {
    private final Client manto;
    private final Client cassandra;
    private final Client twin;
    private final Consumer<Finding> findings;

    Referee(Client manto, Client cassandra, Client twin, Consumer<Finding> findings) {
        this.manto = manto;
        this.cassandra = cassandra;
        this.twin = twin;
        this.findings = findings;
    }

    void define(Request request) {
        derive(request);
        twin.ask(request);
    }

    /** After different answers the servers may hold different rows, so the table starts afresh. */
    void write(Request request, Table table) {
        Answer ours = manto.ask(request);
        Answer theirs = cassandra.ask(request);
        record(request, ours, theirs, (left, right) -> KnownDifferences.explain(request, left, right));
        if (theirs instanceof Answer.Rows) {
            twin.ask(request);
        }
        if (!ours.equals(theirs)) {
            define(Request.of("TRUNCATE " + table.name()));
        }
    }

    void derive(Request request) {
        judge(request, (ours, theirs) -> KnownDifferences.explain(request, ours, theirs));
    }

    void read(Request request, Table table) {
        judge(request, (ours, theirs) -> byScan(request, ours, theirs, twin.ask(request.asScan(table))));
    }

    void read(Request request, View view) {
        judge(
                request,
                (ours, theirs) -> byScan(request, ours, theirs, cassandra.ask(request.asScan(view.table())))
                        .or(() -> Optional.of("a scan sides with Manto: Cassandra's view has drifted")
                                .filter(verdict -> matchesScan(manto, view) && !matchesScan(cassandra, view))));
    }

    /** Writes a row back as the JSON that Cassandra gives for it, unless that has lost a value in an empty string. */
    void copyThroughJson(Table table, long timestamp) {
        if (twin.ask(Request.of("SELECT JSON * FROM " + table.name() + " LIMIT 1")) instanceof Answer.Rows found) {
            for (Answer.Row row : found.rows()) {
                ByteBuffer json = Objects.requireNonNull(row.values().get(0));
                String cql = "INSERT INTO %s JSON $$%s$$".formatted(table.name(), UTF_8.decode(json.duplicate()));
                if (!cql.contains("\"\"")) {
                    write(new Request(Filled.of(cql), timestamp, 0), table);
                }
            }
        }
    }

    /** Only whether it is accepted, or the class of its error. */
    void compareVerdicts(Request request) {
        Answer ours = withoutRows(manto.ask(request));
        Answer theirs = withoutRows(cassandra.ask(request));
        record(request, ours, theirs, (left, right) -> KnownDifferences.explain(request, left, right));
    }

    private void judge(Request request, BiFunction<Answer, Answer, Optional<String>> explanation) {
        record(request, manto.ask(request), cassandra.ask(request), explanation);
    }

    private void record(
            Request request, Answer ours, Answer theirs, BiFunction<Answer, Answer, Optional<String>> explanation) {
        String verdict;
        if (ours instanceof Answer.Failure failure && failure.isInternal()) {
            verdict = Finding.UNEXPLAINED;
        } else if (!ours.equals(theirs)) {
            verdict = explanation.apply(ours, theirs).orElse(Finding.UNEXPLAINED);
        } else if (ours instanceof Answer.Rows answer) {
            verdict = answer.rows().isEmpty() ? "the same: success without rows" : "the same: rows";
        } else {
            verdict = "the same: refusal";
        }
        findings.accept(new Finding(verdict, request, ours, theirs));
    }

    /** Rows that only Manto gives must be those of the scan too, unless Cassandra refuses the scan as well. */
    private static Optional<String> byScan(Request request, Answer ours, Answer theirs, Answer scan) {
        Optional<String> known = KnownDifferences.explain(request, ours, theirs);
        if (!(ours instanceof Answer.Rows rows) || scan instanceof Answer.Failure) {
            return known;
        }
        if (!rows.leads(scan)) {
            return Optional.empty();
        }
        return theirs instanceof Answer.Rows
                ? Optional.of("a scan sides with Manto: Cassandra's answer is wrong")
                : known.map(reason -> reason + ", and a scan agrees");
    }

    private boolean matchesScan(Client client, View view) {
        if (client.ask(Request.of(view.contents())) instanceof Answer.Rows contents
                && twin.ask(Request.of(view.scan())) instanceof Answer.Rows scan) {
            List<Answer.Row> keyed = scan.rows().stream()
                    .filter(row -> row.values().get(0) != null)
                    .toList();
            return contents.hasSameRows(new Answer.Rows(scan.header(), keyed));
        }
        return false;
    }

    private static Answer withoutRows(Answer answer) {
        return answer instanceof Answer.Rows ? new Answer.Rows("", List.of()) : answer;
    }
}
