package io.manto.storage.store;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The store's files are damaged, or cannot be read or written. The replica must stop. */
public final class StoreException extends MantoException {
    private static final long serialVersionUID = 1;

    StoreException(String message, @Nullable Throwable cause) {
        super(ErrorCode.READ_FAILURE, message, cause);
    }

    static StoreException damaged(Path file, String symptom) {
        return new StoreException("Store file " + file + " is damaged: " + symptom, null);
    }

    static StoreException cannot(String action, Path file, Exception cause) {
        return new StoreException("Cannot " + action + " " + file + ": " + cause, cause);
    }
}
