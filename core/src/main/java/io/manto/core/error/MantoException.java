package io.manto.core.error;

import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A failure whose message is meant for the user. Make one with {@link ErrorCode#exception}. */
public class MantoException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    public MantoException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public MantoException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** What a failed future's exception means to the user. Anything unforeseen is {@link ErrorCode#INTERNAL}. */
    public static MantoException from(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && (failure instanceof CompletionException || failure instanceof ExecutionException)) {
            return from(cause);
        }
        return failure instanceof MantoException known
                ? known
                : new MantoException(ErrorCode.INTERNAL, "Internal error: " + failure, failure);
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
