package io.manto.server.config;

import java.util.List;

/** Why Manto will not start, in words for the user: one problem a line, and no stack trace. */
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StartupException(String problem) {
        super(problem);
    }

    public StartupException(String problem, Throwable cause) {
        super(problem, cause);
    }

    /** Reports all the problems at once, if there are any. */
    public static void throwIfAny(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new StartupException(String.join("\n", problems));
        }
    }
}
