package io.manto.gateway.bulk;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** The bytes of a client's messages, as one stream. */
final class ArrivingBytes<T> extends InputStream {
    private final Arrivals<T> arrivals;
    private final Function<T, ByteBuffer> content;
    private ByteBuffer current;

    ArrivingBytes(ByteBuffer first, Arrivals<T> arrivals, Function<T, ByteBuffer> content) {
        this.current = first;
        this.arrivals = arrivals;
        this.content = content;
    }

    @Override
    public int read() {
        return advance() ? Byte.toUnsignedInt(current.get()) : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (length > 0 && !advance()) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(buffer, offset, count);
        return count;
    }

    @Override
    public int available() {
        return current.remaining() + (arrivals.isReady() ? 1 : 0);
    }

    private boolean advance() {
        while (!current.hasRemaining()) {
            T next = arrivals.take();
            if (next == null) {
                return false;
            }
            current = content.apply(next);
        }
        return true;
    }
}
