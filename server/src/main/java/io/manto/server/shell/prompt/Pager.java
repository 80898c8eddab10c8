package io.manto.server.shell.prompt;

import io.manto.server.shell.show.Screen;
import io.manto.server.terminal.Style;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.InfoCmp.Capability;

/** A terminal that waits after each screenful. */
final class Pager implements Screen {
    private static final AttributedString MORE =
            Style.FAINT.line("-- More: Space a page, Enter a line, a all, q stop --");
    private static final int CONTROL_C = 3;

    private final Terminal terminal;
    private final boolean colours = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    private boolean paging;
    private long linesLeft = Long.MAX_VALUE;

    Pager(Terminal terminal) {
        this.terminal = terminal;
        paging = !terminal.getType().startsWith(Terminal.TYPE_DUMB);
    }

    /** Counts a screenful from here. */
    void startPage() {
        linesLeft = terminal.getRows() > 2 ? terminal.getRows() - 2 : Long.MAX_VALUE;
    }

    boolean hasColours() {
        return colours;
    }

    String toAnsi(AttributedString text) {
        return colours ? text.toAnsi(terminal) : text.toString();
    }

    @Override
    public void print(AttributedString result) {
        for (AttributedString line : result.columnSplitLength(width())) {
            if (Thread.interrupted()) {
                throw stopped();
            }
            if (paging && linesLeft <= 0) {
                awaitKey();
            }
            linesLeft--;
            terminal.writer().println(toAnsi(line));
        }
        terminal.flush();
    }

    @Override
    public void remark(AttributedString remark) {
        terminal.writer().println(toAnsi(remark));
        terminal.flush();
    }

    @Override
    public void flush() {
        terminal.flush();
    }

    @Override
    public boolean isTerminal() {
        return true;
    }

    @Override
    public int width() {
        return terminal.getColumns() > 0 ? terminal.getColumns() : Integer.MAX_VALUE;
    }

    @Override
    public boolean isPaging() {
        return paging;
    }

    @Override
    public void setPaging(boolean paging) {
        this.paging = paging;
    }

    @Override
    public void clear() {
        terminal.puts(Capability.clear_screen);
    }

    private void awaitKey() {
        switch (readKey()) {
            case '\r', '\n' -> linesLeft = 1;
            case 'a', 'A' -> linesLeft = Long.MAX_VALUE;
            case 'q', 'Q', CONTROL_C, -1 -> throw stopped();
            default -> startPage();
        }
    }

    /** Returns -1 if no key will come. */
    private int readKey() {
        Attributes cooked = terminal.enterRawMode();
        try {
            terminal.writer().print(toAnsi(MORE));
            terminal.flush();
            int key = terminal.reader().read();
            // An arrow key is several characters, which must not reach the next prompt.
            while (terminal.reader().peek(1) >= 0) {
                terminal.reader().read();
            }
            return key;
        } catch (IOException interrupted) {
            return -1;
        } finally {
            terminal.setAttributes(cooked);
            terminal.puts(Capability.carriage_return);
            terminal.puts(Capability.clr_eol);
        }
    }

    private static CancellationException stopped() {
        return new CancellationException("Stopped.");
    }
}
