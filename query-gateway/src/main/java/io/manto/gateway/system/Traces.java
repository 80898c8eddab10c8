package io.manto.gateway.system;

import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_TRACES;

import com.google.common.base.Ascii;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import com.google.common.primitives.Ints;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Table;
import io.manto.core.type.Uuids;
import io.manto.gateway.engine.Result;
import io.manto.gateway.engine.Tracer;
import io.manto.gateway.engine.VirtualTable;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The latest traced requests of this gateway, kept in memory and shown in {@code system_traces}. */
public final class Traces implements Tracer {
    private static final int MOST_SESSIONS = 1000;
    private static final int MOST_CHARACTERS = 2000;
    private static final String COMMAND = "QUERY";
    private static final Table SESSIONS = SYSTEM_TRACES.define("""
            sessions (session_id uuid PRIMARY KEY, client inet, command text, coordinator inet, coordinator_port int,
                duration int, request text, started_at timestamp, parameters map<text, text>)
            """);
    private static final Table EVENTS = SYSTEM_TRACES.define("""
            events (session_id uuid, event_id timeuuid, activity text, source inet, source_elapsed int,
                source_port int, thread text, PRIMARY KEY (session_id, event_id))
            """);

    private final Scheduler clock;
    private final Queue<Session> sessions = Queues.synchronizedQueue(EvictingQueue.create(MOST_SESSIONS));

    private record Session(UUID id, String query, List<Event> events) {
        int elapsedMicros(Event event) {
            return Ints.saturatedCast(Math.max(0, event.micros() - events.get(0).micros()));
        }
    }

    private record Event(long micros, String activity, String thread) {}

    public Traces(Scheduler clock) {
        this.clock = clock;
    }

    @Override
    public CompletableFuture<Result> trace(UUID id, String query, Supplier<CompletableFuture<Result>> request) {
        Event start = event("Executing the statement");
        return Futures.attempt(request).whenComplete((result, failure) -> {
            Event end = event(
                    failure == null
                            ? outcome(result)
                            : "Failed with " + MantoException.from(failure).code());
            sessions.add(new Session(id, Ascii.truncate(query, MOST_CHARACTERS, "..."), List.of(start, end)));
        });
    }

    List<VirtualTable> tables(Topology topology) {
        return List.of(
                ComputedTable.of(
                        SESSIONS,
                        schema -> snapshot()
                                .map(session -> row(session, topology.local().address()))),
                ComputedTable.of(
                        EVENTS,
                        schema -> snapshot()
                                .flatMap(session ->
                                        events(session, topology.local().address()))));
    }

    private Stream<Session> snapshot() {
        return Arrays.stream(sessions.toArray(new Session[0]));
    }

    private Event event(String activity) {
        return new Event(clock.nowMicros(), activity, Thread.currentThread().getName());
    }

    private static String outcome(Result result) {
        if (result instanceof Result.Warned warned) {
            return outcome(warned.result());
        }
        return result instanceof Result.Rows page ? "Read " + page.rows().size() + " rows" : "Done";
    }

    private static Cells row(Session session, InetSocketAddress gateway) {
        return new Cells()
                .with("session_id", session.id())
                .with("command", COMMAND)
                .with("request", "Execute CQL3 query")
                .with("coordinator", gateway.getAddress())
                .with("coordinator_port", gateway.getPort())
                .with("started_at", session.events().get(0).micros() / 1000)
                .with(
                        "duration",
                        session.elapsedMicros(
                                session.events().get(session.events().size() - 1)))
                .with("parameters", Map.of("query", session.query()));
    }

    private static Stream<Cells> events(Session session, InetSocketAddress gateway) {
        long startTicks = Uuids.ticksOf(0) + 10 * session.events().get(0).micros();
        return IntStream.range(0, session.events().size()).mapToObj(ordinal -> {
            Event event = session.events().get(ordinal);
            return new Cells()
                    .with("session_id", session.id())
                    .with(
                            "event_id",
                            Uuids.timeUuid(
                                    startTicks + 10L * session.elapsedMicros(event) + ordinal,
                                    session.id().getLeastSignificantBits()))
                    .with("activity", event.activity())
                    .with("source", gateway.getAddress())
                    .with("source_port", gateway.getPort())
                    .with("source_elapsed", session.elapsedMicros(event))
                    .with("thread", event.thread());
        });
    }
}
