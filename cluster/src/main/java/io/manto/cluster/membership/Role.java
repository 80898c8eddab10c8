package io.manto.cluster.membership;

import java.util.Locale;

/** A service that a process can run. */
public enum Role {
    GATEWAY,
    INGEST,
    STORAGE,
    INDEX,
    VIEW;

    /** As {@code --roles} spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
