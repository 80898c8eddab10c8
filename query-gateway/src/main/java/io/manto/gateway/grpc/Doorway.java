package io.manto.gateway.grpc;

import io.manto.core.error.Limits;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.HttpServerRequestInternal;
import io.vertx.core.http.impl.HttpServerRequestWrapper;
import org.jspecify.annotations.Nullable;

/**
 * A call's bytes on their way to Vert.x, which does two things badly with large messages.
 *
 * <ul>
 *   <li>It collects any number at once. Here a message must first be admitted, by the length in its header.
 *   <li>It copies all that it has of a message whenever 16 KiB more arrive. Here they wait until the last has come.
 * </ul>
 */
final class Doorway extends HttpServerRequestWrapper {
    private static final int HEADER_BYTES = 5;

    private final Admission admission;
    private Runnable onRefused = () -> {};
    private boolean closed;
    private int headerBytesSeen;
    private int length;
    private long bodyBytesLeft;
    private @Nullable Buffer held;

    interface Admission {
        boolean admits(int length);

        /** All the messages so far have arrived. */
        default void arrived() {}
    }

    Doorway(HttpServerRequest request, Admission admission) {
        super((HttpServerRequestInternal) request);
        this.admission = admission;
    }

    void whenRefused(Runnable action) {
        onRefused = action;
    }

    void close() {
        closed = true;
        held = null;
    }

    @Override
    public HttpServerRequest handler(@Nullable Handler<Buffer> reader) {
        return super.handler(reader == null ? null : bytes -> pass(bytes, reader));
    }

    private void pass(Buffer bytes, Handler<Buffer> reader) {
        if (closed) {
            return;
        }
        if (bodyBytesLeft > bytes.length() && isWithinLimit()) {
            bodyBytesLeft -= bytes.length();
            held = (held == null ? Buffer.buffer() : held).appendBuffer(bytes);
        } else if (admitsHeadersIn(bytes)) {
            Buffer all = held == null ? bytes : held.appendBuffer(bytes);
            held = null;
            reader.handle(all);
            if (bodyBytesLeft == 0) {
                admission.arrived();
            }
        } else {
            close();
            onRefused.run();
        }
    }

    private boolean admitsHeadersIn(Buffer bytes) {
        long at = bodyBytesLeft;
        while (at < bytes.length()) {
            // The header's first byte, a flag, is shifted out by the four of the length.
            length = length << Byte.SIZE | bytes.getUnsignedByte((int) at++);
            if (++headerBytesSeen == HEADER_BYTES) {
                headerBytesSeen = 0;
                at += Integer.toUnsignedLong(length);
                if (isWithinLimit() && !admission.admits(length)) {
                    return false;
                }
            }
        }
        bodyBytesLeft = at - bytes.length();
        return true;
    }

    /** Vert.x itself refuses a message that is not, and skips its bytes. */
    private boolean isWithinLimit() {
        return Integer.compareUnsigned(length, Limits.REQUEST_BYTES) <= 0;
    }
}
