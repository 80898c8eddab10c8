package io.manto.server.shell.show;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.concurrent.CancellationException;
import org.jline.utils.AttributedString;

/** The screen of a script: results on standard output and the rest on standard error, with no colours. */
public final class Streams implements Screen {
    /** System.out would hide a closed pipe or a full disk. */
    private final Writer out =
            new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));

    private final PrintWriter err = new PrintWriter(System.err, true, UTF_8);

    @Override
    public void print(AttributedString result) {
        try {
            out.append(result.toString()).append('\n');
        } catch (IOException e) {
            throw stopped(e);
        }
    }

    @Override
    public void remark(AttributedString remark) {
        flush();
        err.println(remark);
    }

    @Override
    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw stopped(e);
        }
    }

    private static CancellationException stopped(IOException cause) {
        return new CancellationException("Cannot write the results: " + cause.getMessage());
    }
}
