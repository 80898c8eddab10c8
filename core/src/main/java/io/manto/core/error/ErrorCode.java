package io.manto.core.error;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why a request failed. The code tells a client whether sending it again is safe. */
public enum ErrorCode {
    /** The text is not CQL. */
    SYNTAX,
    /** The statement or one of its values breaks a rule or a limit. */
    INVALID,
    /** A keyspace, table or index option is wrong. */
    CONFIGURATION,
    ALREADY_EXISTS,
    /** A function or operator could not be applied to its arguments. */
    FUNCTION_FAILURE,
    /** The caller is unknown, or gave the wrong password. */
    UNAUTHENTICATED,
    /** The caller may not do this. */
    UNAUTHORIZED,
    /** The prepared statement is not in this gateway's cache. */
    UNPREPARED,
    /** The frame or message is malformed. */
    PROTOCOL,
    /** Shed before anything was written. */
    OVERLOADED,
    /** Something that the request needs is down, and nothing was written. */
    UNAVAILABLE,
    /** A fresh answer could not be given in time. */
    READ_TIMEOUT,
    /** The index or view has failed, or the stored data cannot be read. */
    READ_FAILURE,
    /** The write may or may not take effect. */
    WRITE_TIMEOUT,
    /** The request was planned for storage that DDL has since retired. The gateway plans it again. */
    SCHEMA_CHANGED,
    INTERNAL;

    /** An exception with this code. Users' text belongs in the arguments, never in the format. */
    @FormatMethod
    public MantoException exception(String format, @Nullable Object... arguments) {
        return new MantoException(this, String.format(Locale.ROOT, format, arguments));
    }
}
