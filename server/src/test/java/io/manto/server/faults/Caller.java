package io.manto.server.faults;

import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.Row;
import io.manto.api.v1.Value;
import io.manto.gateway.frontend.Statuses;
import io.manto.server.faults.Operation.Action;
import io.manto.server.faults.Operation.Outcome;
import io.manto.server.local.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Calls one gateway, and never sends anything twice. */
final class Caller implements AutoCloseable {
    static final String NO_ANSWER = "NO_ANSWER";
    static final String KEYSPACE = "faults";

    private static final long DEADLINE_SECONDS = 30;
    private static final Metadata.Key<String> CODE =
            Metadata.Key.of(Statuses.GRPC_TRAILER, Metadata.ASCII_STRING_MARSHALLER);

    private final String gateway;
    private final History history;
    private final ManagedChannel channel;

    /** The message begins with the server's code, or with {@link #NO_ANSWER}. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Outcome outcome;

        Failure(String code, String description) {
            super(code + ": " + description);
            outcome = code.equals("UNAVAILABLE") || code.equals("OVERLOADED") ? Outcome.REFUSED : Outcome.UNKNOWN;
        }
    }

    Caller(Member gateway, History history) {
        this.gateway = gateway.name();
        this.history = history;
        channel = ManagedChannelBuilder.forAddress("127.0.0.1", gateway.httpPort())
                .usePlaintext()
                .disableRetry()
                .build();
    }

    /** The rows of every page. */
    List<Row> execute(String cql, long... values) {
        ExecuteRequest.Builder request =
                ExecuteRequest.newBuilder().setKeyspace(KEYSPACE).setCql(cql);
        LongStream.of(values)
                .forEach(value -> request.addValues(Value.newBuilder().setInteger(value)));
        List<Row> rows = new ArrayList<>();
        do {
            ExecuteResponse page = send(request.build());
            rows.addAll(page.getRowsList());
            request.setPagingState(page.getPagingState());
        } while (!request.getPagingState().isEmpty());
        return rows;
    }

    /** The first column. */
    List<Long> numbers(String cql, long... values) {
        return execute(cql, values).stream()
                .map(row -> row.getValues(0).getInteger())
                .toList();
    }

    /** Adds the call to the history, however it ends. */
    Operation record(Action action, long key, List<Long> arguments, Supplier<List<Long>> call) {
        long start = System.nanoTime();
        Operation operation;
        try {
            List<Long> result = call.get();
            operation =
                    new Operation(gateway, action, key, arguments, Outcome.OK, result, start, System.nanoTime(), "");
        } catch (Failure e) {
            operation = new Operation(
                    gateway, action, key, arguments, e.outcome, List.of(), start, System.nanoTime(), e.getMessage());
        }
        history.add(operation);
        return operation;
    }

    private ExecuteResponse send(ExecuteRequest request) {
        try {
            return GatewayGrpc.newBlockingStub(channel)
                    .withDeadlineAfter(DEADLINE_SECONDS, TimeUnit.SECONDS)
                    .execute(request);
        } catch (StatusRuntimeException e) {
            String code = e.getTrailers() == null ? null : e.getTrailers().get(CODE);
            channel.resetConnectBackoff();
            throw new Failure(code == null ? NO_ANSWER : code, e.getStatus().getDescription());
        }
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
