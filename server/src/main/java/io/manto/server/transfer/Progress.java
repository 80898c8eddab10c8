package io.manto.server.transfer;

import io.manto.server.terminal.Printable;
import java.io.PrintWriter;
import java.util.Locale;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Messages about a transfer and, on a terminal, a bar below them. */
public final class Progress implements AutoCloseable {
    /** Asking the terminal would start JLine, whose Ctrl-C ends the process before a partial export is removed. */
    private static final int WIDTH = 79;

    private static final int STEPS = 100;
    private static final int REFRESH_MILLIS = 200;
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final long start = System.nanoTime();
    private final PrintWriter err;
    private final @Nullable ProgressBar bar;

    /**
     * @param wanted false if there must be no bar even on a terminal
     * @param measurable whether anything will tell how much is done
     */
    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal in Java 17.
    public Progress(PrintWriter err, String task, boolean wanted, boolean measurable) {
        this.err = err;
        bar = System.console() == null || !wanted
                ? null
                : new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(measurable ? STEPS : -1)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                        .setUpdateIntervalMillis(REFRESH_MILLIS)
                        .continuousUpdate()
                        .build();
    }

    public static String rows(long count) {
        return String.format(Locale.ROOT, count == 1 ? "%,d row" : "%,d rows", count);
    }

    public void show(double fraction, String amount) {
        if (bar != null) {
            bar.stepTo((long) (Math.min(1, fraction) * STEPS)).setExtraMessage(amount);
        }
    }

    /** The line may quote a file. */
    void say(String line) {
        err.println((bar == null ? "" : CLEAR_LINE) + Printable.line(line));
    }

    String elapsed() {
        return String.format(Locale.ROOT, "%.1f s", (System.nanoTime() - start) / 1e9);
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            draw("");
        }
    }

    private void draw(String line) {
        err.print(CLEAR_LINE + line);
        err.flush();
    }
}
