package io.manto.gateway.frontend;

import com.google.common.util.concurrent.MoreExecutors;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Where a call's state is kept. */
public final class CallThread {
    private CallThread() {}

    /** A late result is taken up on the call's thread, not on the log's or the shard's that gave it. */
    public static <T> CompletableFuture<T> resume(CompletableFuture<T> result) {
        return result.isDone() ? result : result.whenCompleteAsync((value, failure) -> {}, current());
    }

    /** Runs tasks one at a time: on the current call's event loop or, without Vert.x, on whichever thread asks. */
    public static Executor current() {
        Context context = Vertx.currentContext();
        return context == null
                ? MoreExecutors.newSequentialExecutor(MoreExecutors.directExecutor())
                : task -> context.runOnContext(unused -> task.run());
    }
}
