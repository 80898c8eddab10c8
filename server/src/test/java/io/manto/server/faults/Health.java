package io.manto.server.faults;

import io.manto.api.v1.Row;
import io.manto.server.local.Layout;
import io.manto.server.local.Member;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;

/** Tells when a process has recovered so far that its lane may go on to the next fault. */
final class Health implements AutoCloseable {
    private static final List<String> TOPICS = List.of("manto.commands", "manto.schema", "manto.cluster");

    private final Layout layout;
    private final List<Caller> callers;
    private final Admin kafka;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicInteger turn = new AtomicInteger();

    Health(Layout layout, List<Caller> callers) {
        this.layout = layout;
        this.callers = callers;
        kafka = Admin.create(Map.of("bootstrap.servers", layout.kafka(), "request.timeout.ms", 2000));
    }

    void awaitRejoined(String name) {
        if (Switchboard.isBroker(name)) {
            Patience.awaitNone("the replicas on " + name, this::partitionsOutOfSync);
            return;
        }
        Member member = layout.members().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        Patience.awaitNone(name + " to be ready", () -> readiness(member));
        Patience.awaitNone(name + " to rejoin", () -> absences(member));
    }

    private List<?> partitionsOutOfSync() {
        try {
            return kafka.describeTopics(TOPICS).allTopicNames().get().values().stream()
                    .flatMap(topic -> topic.partitions().stream())
                    .filter(partition ->
                            partition.isr().size() < partition.replicas().size())
                    .toList();
        } catch (ExecutionException | InterruptedException e) {
            return List.of(e);
        }
    }

    private List<?> readiness(Member member) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(layout.url(member) + "/q/health/ready"))
                .timeout(Duration.ofSeconds(10))
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            return response.statusCode() == HttpURLConnection.HTTP_OK ? List.of() : List.of(response.body());
        } catch (IOException | InterruptedException e) {
            return List.of(e);
        }
    }

    /** The gateways take turns, since another lane may have one of them down. */
    private List<String> absences(Member member) {
        Caller caller = callers.get(turn.getAndIncrement() % callers.size());
        List<String> absences = new ArrayList<>();
        if (!states(caller, "nodes", "name", member).contains("up")) {
            absences.add("not up");
        }
        List<String> replicas = states(caller, "shards", "node", member);
        replicas.stream().filter(state -> !state.equals("serving")).forEach(absences::add);
        return absences;
    }

    private static List<String> states(Caller caller, String table, String column, Member member) {
        List<Row> rows = caller.execute("SELECT " + column + ", state FROM system_views." + table);
        return rows.stream()
                .filter(row -> row.getValues(0).getText().equals(member.name()))
                .map(row -> row.getValues(1).getText())
                .toList();
    }

    @Override
    public void close() {
        kafka.close(Duration.ZERO);
    }
}
