package io.manto.gateway.frontend;

import com.google.common.base.Ascii;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Readies a failure for a client. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
    /** A message may quote a huge value, and gRPC carries it, percent-encoded, in a header of at most 8 KB. */
    private static final int MESSAGE_CHARACTERS = 2000;

    private Failures() {}

    /** What to tell the client. A failure that nobody foresaw is also logged. */
    public static MantoException explain(Throwable failure) {
        MantoException known = MantoException.from(failure);
        if (known.code() == ErrorCode.INTERNAL) {
            LOG.error("A request failed unexpectedly", known);
        }
        if (known.getMessage().length() <= MESSAGE_CHARACTERS) {
            return known;
        }
        return new MantoException(known.code(), shorten(known.getMessage()));
    }

    public static String shorten(String message) {
        return Ascii.truncate(message, MESSAGE_CHARACTERS, "...");
    }
}
