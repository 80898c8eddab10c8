package io.manto.gateway.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.FileBackedOutputStream;
import io.manto.core.bulk.LoadListener;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.type.ValueJson;
import io.manto.gateway.frontend.Failures;
import io.manto.gateway.frontend.Statuses;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a load over REST. It cannot be sent while the body arrives, so a long list of rejections waits in a
 * temporary file.
 */
final class LoadReport implements LoadListener {
    private static final int MEMORY_BYTES = 1 << 20;
    private static final long MOST_BYTES = 256 << 20;

    private final FileBackedOutputStream rejections = new FileBackedOutputStream(MEMORY_BYTES, true);
    private final StringJoiner notes = new StringJoiner(", ", "[", "]");
    private long written;
    private long rejected;
    private long bytes;

    @Override
    public void written(int rows) {
        written += rows;
    }

    @Override
    public void rejected(long line, String cause) {
        byte[] entry = ((rejected++ == 0 ? "\n" : ",\n") + "{\"line\": " + line + ", \"cause\": "
                        + ValueJson.quote(Failures.shorten(cause)) + "}")
                .getBytes(UTF_8);
        try {
            rejections.write(entry);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes += entry.length;
        if (bytes > MOST_BYTES) {
            throw ErrorCode.INVALID.exception("Line %d: the list of rejected rows is over %d bytes", line, MOST_BYTES);
        }
    }

    @Override
    public void note(String text) {
        notes.add(ValueJson.quote(text));
    }

    /** @param stop what ended the load early, if anything did */
    Response respond(@Nullable MantoException stop) {
        String error = stop == null
                ? ""
                : "\"code\": \"" + stop.code() + "\", \"message\": " + ValueJson.quote(stop.getMessage()) + ", ";
        String start = "{" + error + "\"written\": " + written + ", \"rejected\": " + rejected + ", \"notes\": " + notes
                + ", \"rejections\": [";
        return Response.status(stop == null ? 200 : Statuses.of(stop.code()).http())
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity((StreamingOutput) out -> write(start, out))
                .build();
    }

    private void write(String start, OutputStream out) throws IOException {
        try {
            out.write(start.getBytes(UTF_8));
            rejections.asByteSource().copyTo(out);
            out.write("]}\n".getBytes(UTF_8));
        } finally {
            rejections.reset();
        }
    }
}
