package io.manto.gateway.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.BlockingClientCall;
import io.manto.api.v1.BatchRequest;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.PipelineRequest;
import io.manto.api.v1.PipelineResponse;
import io.manto.api.v1.PrepareRequest;
import io.manto.api.v1.Value;
import io.manto.core.type.ScalarType;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.ScriptedEngine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GatewayServiceTest {
    private final ScriptedEngine engine = new ScriptedEngine(ScalarType.INT);
    private Server server;
    private ManagedChannel channel;
    private GatewayGrpc.GatewayBlockingStub gateway;

    @BeforeEach
    void connect() throws IOException {
        String name = InProcessServerBuilder.generateName();
        server = InProcessServerBuilder.forName(name)
                .directExecutor()
                .addService(new GatewayService(engine))
                .build()
                .start();
        channel = InProcessChannelBuilder.forName(name).build();
        gateway = GatewayGrpc.newBlockingStub(channel);
    }

    @AfterEach
    void stop() {
        channel.shutdownNow();
        server.shutdownNow();
    }

    @Test
    void runsAPreparedStatementOnceItIsKnown() {
        Value seven = Value.newBuilder().setInteger(7).build();
        ExecuteRequest request = ExecuteRequest.newBuilder()
                .setPreparedId(ByteString.copyFromUtf8("echo"))
                .putNamedValues("v0", seven)
                .build();
        assertFails(request, Status.Code.NOT_FOUND, "Unknown statement");
        assertThat(gateway.prepare(PrepareRequest.newBuilder().setCql("echo").build())
                        .getVariables(0)
                        .getType())
                .isEqualTo("int");
        assertThat(gateway.execute(request).getRows(0).getValuesList()).containsExactly(seven);
        assertFails(request.toBuilder().putNamedValues("v9", seven).build(), Status.Code.INVALID_ARGUMENT, "named v9");
        assertFails(request.toBuilder().addValues(seven).build(), Status.Code.INVALID_ARGUMENT, "either values or");
    }

    @Test
    void namesWhatIsWrongWithARequest() {
        assertFails(cql("").build(), Status.Code.INVALID_ARGUMENT, "either cql or prepared_id");
        assertFails(cql("echo").build(), Status.Code.INVALID_ARGUMENT, "1 markers");
        assertFails(cql("warn").setPageSize(-1).build(), Status.Code.INVALID_ARGUMENT, "page_size");
        assertFails(
                cql("echo").addValues(Value.newBuilder().setBoolean(true)).build(),
                Status.Code.INVALID_ARGUMENT,
                "value 1, for v0 of type int: the field 'boolean'");
        assertFails(cql("WRITE_TIMEOUT").build(), Status.Code.DEADLINE_EXCEEDED, "as asked");
    }

    @Test
    void readsAPageOnlyWhenTheClientHasRoomForIt() {
        Iterator<ExecuteResponse> pages = gateway.query(cql("pages").build());
        for (int read = 1; read <= 20; read++) {
            assertThat(pages.next().getColumnsCount()).isEqualTo(read == 1 ? 1 : 0);
            assertThat(engine.executions).hasValueLessThanOrEqualTo(read + 2);
        }
    }

    @Test
    void answersEveryCallOfAPipelineBeforeEndingIt() throws Exception {
        BlockingClientCall<PipelineRequest, PipelineResponse> pipeline =
                GatewayGrpc.newBlockingV2Stub(channel).pipeline();
        pipeline.write(PipelineRequest.newBuilder()
                .addCalls(call(1).setExecute(cql("wait")))
                .addCalls(call(2).setExecute(cql("SYNTAX")))
                .addCalls(call(3).setBatch(BatchRequest.newBuilder()
                        .addStatements(BatchRequest.Statement.newBuilder().setCql("a"))))
                .addCalls(call(4))
                .build());
        pipeline.halfClose();
        List<PipelineResponse.Reply> replies = new ArrayList<>();
        while (replies.size() < 3) {
            replies.addAll(pipeline.read().getRepliesList());
        }
        engine.waiting.take().complete(Result.DONE);
        replies.addAll(pipeline.read().getRepliesList());

        assertThat(pipeline.read()).isNull();
        assertThat(replies).extracting(PipelineResponse.Reply::getId).containsExactly(2L, 3L, 4L, 1L);
        assertThat(replies)
                .extracting(reply -> reply.getFailure().getCode())
                .containsExactly("SYNTAX", "", "INVALID", "");
        assertThat(replies.get(1).getResponse().getWarningsList()).containsExactly("LOGGED of 1");
    }

    @Test
    void startsAPipelinesCallsOnlyAsTheirRepliesAreRead() throws Exception {
        BlockingClientCall<PipelineRequest, PipelineResponse> pipeline =
                GatewayGrpc.newBlockingV2Stub(channel).pipeline();
        pipeline.write(PipelineRequest.newBuilder()
                .addAllCalls(Collections.nCopies(
                        100, call(0).setExecute(cql("pages")).build()))
                .build());
        for (int read = 1; read <= 100; read++) {
            assertThat(pipeline.read().getRepliesCount()).isEqualTo(1);
            assertThat(engine.executions).hasValueLessThanOrEqualTo(read + 2);
        }
    }

    private void assertFails(ExecuteRequest request, Status.Code code, String phrase) {
        assertThatExceptionOfType(StatusRuntimeException.class)
                .isThrownBy(() -> gateway.execute(request))
                .withMessageStartingWith(code.name())
                .withMessageContaining(phrase);
    }

    private static ExecuteRequest.Builder cql(String text) {
        return ExecuteRequest.newBuilder().setCql(text);
    }

    private static PipelineRequest.Call.Builder call(long id) {
        return PipelineRequest.Call.newBuilder().setId(id);
    }
}
