package io.manto.gateway.bulk;

import io.manto.core.bulk.BulkService;
import io.manto.core.bulk.Load;
import io.manto.core.bulk.LoadListener;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;

/** Admits a gateway's loads and exports, whichever protocol they come by. */
@Singleton
final class Transfers {
    private static final int AT_ONCE = 32;

    private final Semaphore places = new Semaphore(AT_ONCE);
    private final Engine engine;
    private final BulkService bulk;

    Transfers(Engine engine, BulkService bulk) {
        this.engine = engine;
        this.bulk = bulk;
    }

    /** Runs a transfer on this thread, or throws {@code OVERLOADED}. */
    void run(Runnable transfer) {
        admit();
        runAdmitted(transfer);
    }

    /** Likewise, on a thread of its own. */
    void start(Runnable transfer) {
        admit();
        Thread thread = new Thread(() -> runAdmitted(transfer), "manto-bulk");
        thread.setDaemon(true);
        thread.start();
    }

    Load load(Caller caller, String keyspace, String table, LoadListener listener) {
        return bulk.begin(keyspace, table, () -> await(engine.permitWrites(caller, keyspace, table)), listener);
    }

    Export export(Caller caller, String keyspace, String table) {
        return new Export(engine, bulk, caller, keyspace, table);
    }

    static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw MantoException.from(e);
        }
    }

    private void admit() {
        if (!places.tryAcquire()) {
            throw ErrorCode.OVERLOADED.exception("A gateway runs %d loads and exports at once", AT_ONCE);
        }
    }

    private void runAdmitted(Runnable transfer) {
        try {
            transfer.run();
        } finally {
            places.release();
        }
    }
}
