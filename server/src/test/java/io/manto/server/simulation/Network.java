package io.manto.server.simulation;

import com.google.common.collect.Iterables;
import com.google.common.reflect.Reflection;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.log.testing.Simulation;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Stands between a caller and the instances of a service, as gRPC does in a cluster. A call goes to any instance, takes a
 * while each way, and fails if the instance crashes before it answers.
 */
final class Network<T> {
    private static final int MOST_DELAY_MILLIS = 2;

    private final Class<T> type;
    private final Random random;
    private final Scheduler wire;
    private final Map<T, Set<CompletableFuture<Object>>> calls = new LinkedHashMap<>();
    private Optional<T> pinned = Optional.empty();

    Network(Class<T> type, Simulation simulation) {
        this.type = type;
        random = simulation.random();
        wire = simulation.create("network");
    }

    void join(T instance) {
        calls.put(instance, new LinkedHashSet<>());
    }

    void leave(T instance) {
        calls.remove(instance).forEach(call -> later(() -> call.completeExceptionally(unreachable())));
    }

    /** Runs {@code action} once for each instance, with all calls going to that one. */
    void onEach(Runnable action) {
        for (T instance : List.copyOf(calls.keySet())) {
            pinned = Optional.of(instance);
            action.run();
        }
        pinned = Optional.empty();
    }

    T stub() {
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            CompletableFuture<Object> answer = new CompletableFuture<>();
            later(() -> call(method, arguments, answer));
            return answer;
        });
    }

    private void call(Method method, Object[] arguments, CompletableFuture<Object> answer) {
        if (calls.isEmpty()) {
            answer.completeExceptionally(unreachable());
            return;
        }
        T instance = pinned.orElseGet(() -> Iterables.get(calls.keySet(), random.nextInt(calls.size())));
        Set<CompletableFuture<Object>> open = calls.get(instance);
        open.add(answer);
        Futures.whenDone(answer, result -> open.remove(answer), failure -> open.remove(answer));
        try {
            Futures.whenDone(
                    (CompletableFuture<?>) method.invoke(instance, arguments),
                    result -> later(() -> answer.complete(result)),
                    failure -> later(() -> answer.completeExceptionally(failure)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A service must fail its future, not throw", e);
        }
    }

    private void later(Runnable task) {
        wire.schedule(random.nextInt(MOST_DELAY_MILLIS + 1), task);
    }

    private MantoException unreachable() {
        return ErrorCode.UNAVAILABLE.exception("No %s can be reached", type.getSimpleName());
    }
}
