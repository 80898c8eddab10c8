package io.manto.gateway.grpc;

import io.grpc.BindableService;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.manto.api.v1.BatchRequest;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.PipelineRequest;
import io.manto.api.v1.PipelineResponse;
import io.manto.api.v1.PrepareRequest;
import io.manto.api.v1.PrepareResponse;
import io.manto.core.runtime.Futures;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.FrontEnd;
import io.manto.gateway.engine.MeteredEngine;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.frontend.HttpCaller;
import io.quarkus.grpc.GrpcService;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The service {@code manto.v1.Gateway}. */
@GrpcService
public final class GatewayService implements BindableService, GatewayGrpc.AsyncService {
    private final Engine engine;

    public GatewayService(Engine engine) {
        this.engine = new MeteredEngine(engine, FrontEnd.GRPC);
    }

    @Override
    public ServerServiceDefinition bindService() {
        return MessageGuard.around(GatewayGrpc.bindService(this));
    }

    @Override
    public void execute(ExecuteRequest request, StreamObserver<ExecuteResponse> responses) {
        respond(
                responses,
                Futures.attempt(() -> calls().bind(request).run()),
                answer -> Responses.of(answer, !request.getSkipColumns()));
    }

    @Override
    public void prepare(PrepareRequest request, StreamObserver<PrepareResponse> responses) {
        respond(
                responses,
                Futures.attempt(() -> CompletableFuture.completedFuture(calls().prepare(request))),
                Responses::of);
    }

    @Override
    public void query(ExecuteRequest request, StreamObserver<ExecuteResponse> responses) {
        try {
            Calls.Bound statement = calls().bind(request);
            new PageStream(statement, !request.getSkipColumns(), (ServerCallStreamObserver<ExecuteResponse>) responses)
                    .start();
        } catch (RuntimeException e) {
            responses.onError(Responses.toStatus(e));
        }
    }

    @Override
    public void batch(BatchRequest request, StreamObserver<ExecuteResponse> responses) {
        respond(responses, Futures.attempt(() -> calls().batch(request)), answer -> Responses.of(answer, true));
    }

    @Override
    public StreamObserver<PipelineRequest> pipeline(StreamObserver<PipelineResponse> responses) {
        Pipeline pipeline = new Pipeline(calls(), (ServerCallStreamObserver<PipelineResponse>) responses);
        pipeline.start();
        return pipeline;
    }

    private Calls calls() {
        return new Calls(engine, HttpCaller.current());
    }

    private static <T, R> void respond(
            StreamObserver<R> responses, CompletableFuture<T> result, Function<T, R> convert) {
        // With a handler, a reply to a cancelled call is dropped instead of throwing.
        ((ServerCallStreamObserver<R>) responses).setOnCancelHandler(() -> {});
        Futures.whenDone(
                CallThread.resume(result).thenApply(convert),
                response -> {
                    responses.onNext(response);
                    responses.onCompleted();
                },
                failure -> responses.onError(Responses.toStatus(failure)));
    }
}
