package io.manto.benchmarks.client;

import com.google.protobuf.ByteString;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.stub.StreamObserver;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.PipelineRequest;
import io.manto.api.v1.PipelineResponse;
import io.manto.api.v1.PrepareRequest;
import io.manto.api.v1.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prepared statements over gRPC: a call each, or all in one pipelined stream. */
public final class GrpcConnection implements Connection {
    private final ManagedChannel channel;
    private final GatewayGrpc.GatewayStub stub;
    private final String keyspace;
    private final List<ByteString> ids = new ArrayList<>();
    private final Replies replies = new Replies();
    private final @Nullable StreamObserver<PipelineRequest> pipeline;
    private final PipelineRequest.Builder unsent = PipelineRequest.newBuilder();

    GrpcConnection(Endpoint endpoint, String keyspace, boolean pipelined) {
        this.keyspace = keyspace;
        channel = Grpc.newChannelBuilderForAddress(
                        "127.0.0.1", endpoint.httpPort(), InsecureChannelCredentials.create())
                .directExecutor()
                .build();
        stub = GatewayGrpc.newStub(channel);
        pipeline = pipelined ? stub.pipeline(new Observer<>(this::takeReplies, replies)) : null;
    }

    public static Value.Builder value(Object numberOrString) {
        return numberOrString instanceof Number number
                ? Value.newBuilder().setInteger(number.longValue())
                : Value.newBuilder().setText((String) numberOrString);
    }

    @Override
    public int prepare(String cql) {
        PrepareRequest request =
                PrepareRequest.newBuilder().setCql(cql).setKeyspace(keyspace).build();
        ids.add(GatewayGrpc.newBlockingStub(channel).prepare(request).getPreparedId());
        return ids.size() - 1;
    }

    @Override
    public void send(int slot, int statement, Object[] values) {
        ExecuteRequest.Builder request =
                ExecuteRequest.newBuilder().setPreparedId(ids.get(statement)).setSkipColumns(true);
        for (Object value : values) {
            request.addValues(value(value));
        }
        if (pipeline != null) {
            unsent.addCalls(PipelineRequest.Call.newBuilder().setId(slot).setExecute(request));
        } else {
            stub.execute(
                    request.build(), new Observer<>(response -> replies.add(List.of(read(slot, response))), replies));
        }
    }

    @Override
    public Reply receive() throws IOException {
        if (pipeline != null && unsent.getCallsCount() > 0 && replies.isEmpty()) {
            pipeline.onNext(unsent.build());
            unsent.clear();
        }
        return replies.take();
    }

    private void takeReplies(PipelineResponse message) {
        List<Reply> read = new ArrayList<>(message.getRepliesCount());
        for (PipelineResponse.Reply reply : message.getRepliesList()) {
            if (reply.hasFailure()) {
                replies.fail(new IOException(reply.getFailure().getMessage()));
            } else {
                read.add(read((int) reply.getId(), reply.getResponse()));
            }
        }
        replies.add(read);
    }

    private static Reply read(int slot, ExecuteResponse response) {
        long[] first = new long[response.getRowsCount()];
        for (int i = 0; i < first.length; i++) {
            Value value = response.getRows(i).getValues(0);
            first[i] = value.getBoolean() ? 1 : value.getInteger();
        }
        return new Reply(slot, first);
    }

    @Override
    public void close() {
        if (pipeline != null) {
            pipeline.onCompleted();
        }
        channel.shutdown();
    }

    private record Observer<T>(Consumer<T> onMessage, Replies replies) implements StreamObserver<T> {
        @Override
        public void onNext(T message) {
            onMessage.accept(message);
        }

        @Override
        public void onError(Throwable failure) {
            replies.fail(failure);
        }

        @Override
        public void onCompleted() {
            // Every reply has come through onNext.
        }
    }
}
