package io.manto.storage.node;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;

/** The log no longer has the records that follow a store's checkpoint. Only a newer copy of the store can cure it. */
final class LogTrimmedException extends MantoException {
    private static final long serialVersionUID = 1;

    LogTrimmedException(long needed, long start) {
        super(
                ErrorCode.UNAVAILABLE,
                "it needs the log from offset " + needed + ", but the log has been trimmed to offset " + start);
    }
}
