package io.manto.server.shell.show;

import org.jline.utils.AttributedString;

/** Where the shell writes. All text comes from {@link io.manto.server.terminal.Style}, which makes it safe. */
public interface Screen {
    /** Adds a line break. Throws {@code CancellationException} if the user wants no more. */
    void print(AttributedString result);

    /** The same for what is not a result: an error, a warning or a time. */
    void remark(AttributedString remark);

    /** Called after each statement. */
    void flush();

    default boolean isTerminal() {
        return false;
    }

    default int width() {
        return Integer.MAX_VALUE;
    }

    default boolean isPaging() {
        return false;
    }

    default void setPaging(boolean paging) {}

    default void clear() {}
}
