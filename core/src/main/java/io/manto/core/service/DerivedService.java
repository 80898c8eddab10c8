package io.manto.core.service;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The index service or the view service: it delivers, builds and checks. */
public interface DerivedService extends DeliveryService {
    /** Compares an index or view with its table, under live writes, and gives the first differences. */
    CompletableFuture<List<Difference>> check(int storageId, long schemaVersion);

    /** The key and the detail are text for a person. */
    record Difference(Kind kind, String key, String detail) {
        public enum Kind {
            MISSING,
            EXTRA,
            DIFFERENT
        }
    }
}
