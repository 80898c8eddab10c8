package io.manto.server.fronts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.ConnectivityState;
import io.grpc.Deadline;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.stub.BlockingClientCall;
import io.manto.api.v1.BatchRequest;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.PipelineRequest;
import io.manto.api.v1.PipelineResponse;
import io.manto.api.v1.PrepareRequest;
import io.manto.api.v1.Value;
import io.manto.core.error.Limits;
import io.manto.server.testing.TestServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrpcIT {
    private static TestServer server;
    private static ManagedChannel channel;
    private static GatewayGrpc.GatewayBlockingStub gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        server = TestServer.start(directory, "--fsync=false");
        channel = ManagedChannelBuilder.forAddress("127.0.0.1", server.httpPort())
                .usePlaintext()
                .build();
        gateway = GatewayGrpc.newBlockingStub(channel);
        gateway.execute(
                cql("CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}")
                        .build());
        gateway.execute(
                cql("CREATE TABLE t (p int, c int, b blob, PRIMARY KEY (p, c))").build());
    }

    @AfterAll
    static void stop() {
        channel.shutdownNow();
        server.close();
    }

    @Test
    void aCancelledCallLeavesItsConnectionOpen() {
        AtomicBoolean broken = new AtomicBoolean();
        channel.notifyWhenStateChanged(ConnectivityState.READY, () -> broken.set(true));
        for (int attempt = 0; attempt < 10; attempt++) {
            ExecuteRequest slow = cql("CREATE TABLE IF NOT EXISTS cancelled%d (p int PRIMARY KEY)".formatted(attempt))
                    .build();
            Future<?> call = GatewayGrpc.newFutureStub(channel).execute(slow);
            // The server reads calls in order, so it has the first once it has answered this.
            gateway.execute(cql("USE ks").build());
            call.cancel(true);
            gateway.execute(slow);
        }
        assertThat(broken).isFalse();
    }

    @Test
    void manyCancelledCallsLeaveTheirConnectionOpen() {
        AtomicBoolean broken = new AtomicBoolean();
        channel.notifyWhenStateChanged(ConnectivityState.READY, () -> broken.set(true));
        for (int attempt = 0; attempt < 300; attempt++) {
            var call = GatewayGrpc.newBlockingV2Stub(channel).pipeline();
            gateway.execute(cql("USE ks").build());
            call.cancel("not needed", null);
        }
        gateway.execute(cql("USE ks").build());
        assertThat(broken).isFalse();
    }

    @Test
    void pipelinesMoreThanAMessagesLimitAndStreamsItBackInOrder() throws Exception {
        int rows = 5000;
        ByteString insert = gateway.prepare(PrepareRequest.newBuilder()
                        .setCql("INSERT INTO ks.t (p, c, b) VALUES (1, ?, ?)")
                        .build())
                .getPreparedId();
        BlockingClientCall<PipelineRequest, PipelineResponse> pipeline =
                GatewayGrpc.newBlockingV2Stub(channel).pipeline();
        PipelineRequest.Builder message = PipelineRequest.newBuilder();
        for (int row = 0; row < rows; row++) {
            message.addCallsBuilder()
                    .setId(row)
                    .getExecuteBuilder()
                    .setPreparedId(insert)
                    .addValues(integer(row))
                    .addValues(blob(4000));
            if (message.getCallsCount() == 100) {
                pipeline.write(message.build());
                message.clear();
            }
        }
        pipeline.halfClose();
        List<PipelineResponse.Reply> replies = new ArrayList<>();
        for (PipelineResponse response = pipeline.read(); response != null; response = pipeline.read()) {
            replies.addAll(response.getRepliesList());
        }
        assertThat(replies).hasSize(rows).allMatch(PipelineResponse.Reply::hasResponse);

        List<Long> read = new ArrayList<>();
        gateway.query(cql("SELECT c, b FROM t WHERE p = 1").build())
                .forEachRemaining(page -> page.getRowsList()
                        .forEach(row -> read.add(row.getValues(0).getInteger())));
        assertThat(read).hasSize(rows).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void queriesThatAreNotReadHoldUpNoOtherCall() throws Exception {
        for (int row = 0; row < 12; row++) {
            gateway.execute(cql("INSERT INTO t (p, c, b) VALUES (-5, ?, ?)")
                    .addValues(integer(row))
                    .addValues(blob(1 << 20))
                    .build());
        }
        ExecuteRequest large = cql("SELECT b FROM t WHERE p = -5").build();
        Deadline deadline = Deadline.after(1, TimeUnit.MINUTES);
        for (int unread = 0; unread < 10; unread++) {
            GatewayGrpc.newBlockingV2Stub(channel)
                    .withDeadline(deadline)
                    .query(large)
                    .read();

            assertThat(gateway.withDeadline(deadline).query(large)).toIterable().hasSizeGreaterThan(11);
            assertThat(gateway.withDeadline(deadline).execute(large).getRowsCount())
                    .isPositive();
        }
    }

    @Test
    void runsABatchAndPagesThroughIt() {
        BatchRequest.Builder batch = BatchRequest.newBuilder().setKeyspace("ks");
        for (int row = 0; row < 3; row++) {
            batch.addStatementsBuilder()
                    .setCql("INSERT INTO t (p, c) VALUES (2, :c)")
                    .putNamedValues("c", integer(row));
        }
        gateway.batch(batch.build());
        ExecuteRequest.Builder select = cql("SELECT c, b FROM t WHERE p = 2").setPageSize(2);
        ExecuteResponse first = gateway.execute(select.build());
        ExecuteResponse second =
                gateway.execute(select.setPagingState(first.getPagingState()).build());
        assertThat(first.getRowsCount()).isEqualTo(2);
        assertThat(second.getRows(0).getValuesList()).containsExactly(integer(2), Value.getDefaultInstance());
        assertThat(second.getPagingState()).isEmpty();
    }

    @Test
    void givesStandardStatuses() {
        assertThatThrownBy(() -> gateway.execute(cql("SELEC é").build()))
                .hasMessageStartingWith("INVALID_ARGUMENT: line 1:0")
                .satisfies(failure -> assertThat(
                                Status.trailersFromThrowable(failure).toString())
                        .contains("manto-error-code=SYNTAX"));
        assertThatThrownBy(() -> gateway.execute(
                        cql("CREATE TABLE t (p int PRIMARY KEY)").build()))
                .hasMessageStartingWith("ALREADY_EXISTS");
        assertThatThrownBy(() ->
                        gateway.query(cql("SELECT * FROM missing").build()).next())
                .hasMessageStartingWith("INVALID_ARGUMENT");
        assertThatThrownBy(() -> gateway.execute(cql("SELECT * FROM t WHERE p = '" + "語".repeat(5000) + "'")
                        .build()))
                .hasMessageStartingWith("INVALID_ARGUMENT");
    }

    @Test
    void takesALargeMessageAndRefusesOneOverTheLimit() {
        ExecuteRequest.Builder insert = cql("INSERT INTO t (p, c, b) VALUES (3, 0, ?)");
        gateway.execute(insert.addValues(blob(5 << 20)).build());
        assertThatThrownBy(() -> gateway.execute(
                        insert.setValues(0, blob(Limits.REQUEST_BYTES)).build()))
                .hasMessageStartingWith("RESOURCE_EXHAUSTED");
        assertThatThrownBy(() -> gateway.withCompression("gzip").execute(insert.build()))
                .hasMessageContaining("Compressed");
        assertThat(gateway.execute(cql("SELECT c FROM t WHERE p = 3").build()).getRowsCount())
                .isEqualTo(1);
    }

    @Test
    void refusesAForeignAuthority() {
        ManagedChannel foreign = ManagedChannelBuilder.forAddress("127.0.0.1", server.httpPort())
                .overrideAuthority("elsewhere.example")
                .usePlaintext()
                .build();
        assertThatThrownBy(() -> GatewayGrpc.newBlockingStub(foreign)
                        .execute(cql("SELECT * FROM t").build()))
                .hasMessageStartingWith("PERMISSION_DENIED");
        foreign.shutdownNow();
    }

    private static ExecuteRequest.Builder cql(String text) {
        return ExecuteRequest.newBuilder().setKeyspace("ks").setCql(text);
    }

    private static Value integer(long number) {
        return Value.newBuilder().setInteger(number).build();
    }

    private static Value blob(int bytes) {
        return Value.newBuilder().setBlob(ByteString.copyFrom(new byte[bytes])).build();
    }
}
