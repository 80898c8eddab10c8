package io.manto.storage.store;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The store's files are damaged, or cannot be read or written. The replica must stop. */
public final class StoreException extends MantoException {
    private static final long serialVersionUID = 1;

    private final boolean isDamage;

    StoreException(String message, @Nullable Throwable cause) {
        this(message, cause, cause instanceof StoreException inner && inner.isDamage);
    }

    private StoreException(String message, @Nullable Throwable cause, boolean isDamage) {
        super(ErrorCode.READ_FAILURE, message, cause);
        this.isDamage = isDamage;
    }

    static StoreException damaged(Path file, String symptom) {
        return new StoreException("Store file " + file + " is damaged: " + symptom, null, true);
    }

    static StoreException cannot(String action, Path file, Exception cause) {
        return new StoreException("Cannot " + action + " " + file + ": " + cause, cause);
    }

    /** Whether only another copy of the store can cure it. A full disk, for one, may pass. */
    public boolean isDamage() {
        return isDamage;
    }
}
