package io.manto.cluster.transport;

import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Futures;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The methods that this process serves. Its own calls to them are direct, with nothing encoded. */
public final class Dispatcher implements Endpoint {
    private final Map<String, Binding<?, ?>> bindings = new ConcurrentHashMap<>();

    /** It must not block, and must answer in the end. */
    public interface Handler<Q, A extends @Nullable Object> {
        CompletableFuture<A> handle(int subject, Q request);
    }

    public Dispatcher() {
        bind(Method.PING, (subject, request) -> Futures.done());
    }

    public <Q, A extends @Nullable Object> void bind(Method<Q, A> method, Handler<Q, A> handler) {
        bindings.put(method.name(), new Binding<>(method, handler));
    }

    @Override
    @SuppressWarnings("unchecked") // A name belongs to one method, and bind has matched the handler to it.
    public <Q, A extends @Nullable Object> CompletableFuture<A> call(Method<Q, A> method, int subject, Q request) {
        return Futures.attempt(
                () -> ((Binding<Q, A>) binding(method.name())).handler().handle(subject, request));
    }

    /** The frame that answers a call from another process. */
    CompletableFuture<byte[]> answer(Frames.Call call) {
        return Futures.attempt(() -> binding(call.method()).answer(call));
    }

    private Binding<?, ?> binding(String method) {
        Binding<?, ?> binding = bindings.get(method);
        if (binding == null) {
            throw ErrorCode.UNAVAILABLE.exception("This node does not serve %s", method);
        }
        return binding;
    }

    private record Binding<Q, A extends @Nullable Object>(Method<Q, A> method, Handler<Q, A> handler) {
        CompletableFuture<byte[]> answer(Frames.Call call) {
            return handler.handle(call.subject(), method.request().read(call.request()))
                    .thenApply(answer -> Frames.answer(call.id(), method.answer(), answer));
        }
    }
}
