package io.manto.server.shell;

import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.Value;
import io.manto.server.client.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** The server, and the keyspace that USE chose, which the server does not remember. */
public final class Session {
    /** Few enough to come at once, and enough to settle the widths of a table. */
    private static final int PAGE_ROWS = 1000;

    private static final int LOOKUP_SECONDS = 30;

    private final Client client;
    private String keyspace = "";

    Session(Client client) {
        this.client = client;
    }

    /** Empty if there is none. */
    public String keyspace() {
        return keyspace;
    }

    /** Every row of a query that the shell asks for itself. */
    public List<List<Value>> lookUp(String cql) {
        List<List<Value>> rows = new ArrayList<>();
        ExecuteRequest.Builder request = ExecuteRequest.newBuilder().setCql(cql);
        do {
            ExecuteResponse page = call(request, LOOKUP_SECONDS);
            page.getRowsList().forEach(row -> rows.add(row.getValuesList()));
            request.setPagingState(page.getPagingState());
        } while (!request.getPagingState().isEmpty());
        return rows;
    }

    public String describeServer() {
        List<Value> server =
                lookUp("SELECT cluster_name, cql_version FROM system.local").get(0);
        return "Connected to %s at %s, CQL %s."
                .formatted(server.get(0).getText(), client.url(), server.get(1).getText());
    }

    /** One page. Waits for as long as the server takes, or until the thread is interrupted. */
    ExecuteResponse execute(String cql, ByteString pagingState, boolean trace) {
        ExecuteResponse page = call(
                ExecuteRequest.newBuilder()
                        .setCql(cql)
                        .setKeyspace(keyspace)
                        .setPageSize(PAGE_ROWS)
                        .setPagingState(pagingState)
                        .setTrace(trace),
                Integer.MAX_VALUE);
        if (!page.getKeyspace().isEmpty()) {
            keyspace = page.getKeyspace();
        }
        return page;
    }

    private ExecuteResponse call(ExecuteRequest.Builder request, int seconds) {
        try {
            return client.gateway().withDeadlineAfter(seconds, TimeUnit.SECONDS).execute(request.build());
        } catch (StatusRuntimeException e) {
            if (Thread.interrupted()) {
                throw new CancellationException("Cancelled. A write or a schema change may still take effect.");
            }
            if (e.getStatus().getCode() == Status.Code.UNAVAILABLE
                    && client.channel() instanceof ManagedChannel channel) {
                // The next statement then connects at once, where gRPC would fail it during a growing pause.
                channel.enterIdle();
            }
            throw client.explain(e);
        }
    }
}
