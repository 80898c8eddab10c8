package io.manto.server.simulation;

import java.util.concurrent.CompletableFuture;

/** One kind of use, and what must come of it. */
interface Workload {
    /** Before any fault. */
    void create();

    /** One operation, while faults strike and other operations run. It fails only with a violation. */
    CompletableFuture<?> step();

    /** Once the faults have stopped, and all that was under way has landed or expired. */
    void verify();
}
