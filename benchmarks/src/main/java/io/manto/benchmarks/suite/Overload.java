package io.manto.benchmarks.suite;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.manto.benchmarks.client.Flood;
import io.manto.benchmarks.client.Flood.Answer;
import io.manto.benchmarks.client.Wire;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Keeps far more bytes of writes in flight than a heap holds. It fails if a process dies of it. */
record Overload(Server server, Report report) {
    private static final int CONNECTIONS = 64;
    private static final int IN_FLIGHT_EACH = 2000;
    private static final String VALUE = "x".repeat(8 << 10);
    private static final Duration TIME = Duration.ofSeconds(20);
    private static final Duration SAMPLING = Duration.ofMillis(250);

    void run() throws IOException, InterruptedException {
        execute("CREATE KEYSPACE flood WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        execute("CREATE TABLE flood.rows (id bigint PRIMARY KEY, body text)");
        Set<ProcessHandle> processes = server.processes();
        long before = server.largestResidentBytes();
        long peak = before;

        List<FutureTask<Multiset<Answer>>> clients = startClients();
        while (!clients.stream().allMatch(FutureTask::isDone)) {
            peak = Math.max(peak, server.largestResidentBytes());
            Thread.sleep(SAMPLING.toMillis());
        }
        if (!processes.stream().allMatch(ProcessHandle::isAlive)) {
            throw new IOException("A process died under overload");
        }
        Multiset<Answer> answers = sum(clients);
        long calm = System.nanoTime();
        execute("INSERT INTO flood.rows (id, body) VALUES (-1, 'after')");
        execute("SELECT * FROM flood.rows WHERE id = -1");

        report.table(
                "Overload for " + TIME.toSeconds() + " s",
                List.of("figure", "value"),
                List.of(
                        List.of("writes of 8 KB in flight", CONNECTIONS * IN_FLIGHT_EACH),
                        List.of("acknowledged", answers.count(Answer.DONE)),
                        List.of("shed as OVERLOADED", answers.count(Answer.SHED)),
                        List.of("timed out or unavailable", answers.count(Answer.TIMED_OUT)),
                        List.of("largest process before, MB resident", before / 1e6),
                        List.of("largest process at its peak, MB resident", peak / 1e6),
                        List.of("a write and a read afterwards, s", (System.nanoTime() - calm) / 1e9)));
    }

    private List<FutureTask<Multiset<Answer>>> startClients() {
        List<FutureTask<Multiset<Answer>>> clients = new ArrayList<>();
        for (int client = 0; client < CONNECTIONS; client++) {
            clients.add(new FutureTask<>(new Flood(
                    server.endpoint(),
                    "INSERT INTO flood.rows (id, body) VALUES (?, ?)",
                    id -> new Object[] {id, VALUE},
                    IN_FLIGHT_EACH,
                    TIME)));
        }
        clients.forEach(client -> new Thread(client, "flood").start());
        return clients;
    }

    private static Multiset<Answer> sum(List<FutureTask<Multiset<Answer>>> clients)
            throws IOException, InterruptedException {
        Multiset<Answer> answers = EnumMultiset.create(Answer.class);
        for (FutureTask<Multiset<Answer>> client : clients) {
            try {
                answers.addAll(client.get());
            } catch (ExecutionException e) {
                throw new IOException(String.valueOf(e.getCause()), e);
            }
        }
        return answers;
    }

    private void execute(String cql) throws IOException {
        try (Wire wire = new Wire(server.endpoint())) {
            wire.run(cql);
        }
    }
}
