package io.manto.gateway.frontend;

import com.google.common.util.concurrent.MoreExecutors;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.Executor;

/** Where a call's state is kept. */
public final class CallThread {
    private CallThread() {}

    /** Runs tasks one at a time: on the current call's event loop or, without Vert.x, on whichever thread asks. */
    public static Executor current() {
        Context context = Vertx.currentContext();
        return context == null
                ? MoreExecutors.newSequentialExecutor(MoreExecutors.directExecutor())
                : task -> context.runOnContext(unused -> task.run());
    }
}
