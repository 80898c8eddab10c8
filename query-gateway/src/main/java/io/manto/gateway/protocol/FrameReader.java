package io.manto.gateway.protocol;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.PROTOCOL;

import io.manto.core.error.MantoException;
import io.manto.gateway.frontend.LargeRequests;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.ByteToMessageDecoder;
import org.jspecify.annotations.Nullable;

/** Cuts a connection's bytes into frames. A frame is judged by its header, and one that is refused is never buffered. */
final class FrameReader {
    private final LargeRequests.Room room;
    private final Listener listener;

    private ByteBuf input = Unpooled.EMPTY_BUFFER;
    private @Nullable Header awaitingBody;
    private long bytesToDiscard;

    FrameReader(LargeRequests.Room room, Listener listener) {
        this.room = room;
        this.listener = listener;
    }

    void add(ByteBufAllocator allocator, ByteBuf bytes) {
        input = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(allocator, input, bytes);
    }

    /** Hands the listener the next frame; false if more bytes are needed first. */
    boolean next() {
        if (bytesToDiscard > 0) {
            int discarded = (int) Math.min(bytesToDiscard, input.readableBytes());
            input.skipBytes(discarded);
            bytesToDiscard -= discarded;
        }
        Header header = awaitingBody;
        if (header == null) {
            header = Header.read(input);
            if (header == null) {
                return starved();
            }
            if (!admit(header)) {
                return true;
            }
        }
        if (input.readableBytes() < header.length()) {
            awaitingBody = header;
            return starved();
        }
        awaitingBody = null;
        listener.onFrame(header, input.readSlice(header.length()));
        room.vacate();
        return true;
    }

    void close() {
        input.release();
        input = Unpooled.EMPTY_BUFFER;
        room.vacate();
    }

    private boolean admit(Header header) {
        int length = header.length();
        if (header.version() != Header.VERSION) {
            // Drivers look for these words before they try an older version.
            return abandon(
                    header,
                    PROTOCOL.exception(
                            "Invalid or unsupported protocol version (%d); supported versions are (4/v4)",
                            header.version()));
        }
        if (length < 0) {
            return abandon(header, PROTOCOL.exception("Invalid frame length %d", length));
        }
        if (length > listener.maxBodyBytes()) {
            return refuse(
                    header,
                    INVALID.exception(
                            "Request is too big: length %d exceeds maximum allowed length %d",
                            length, listener.maxBodyBytes()));
        }
        return room.growTo(length) || refuse(header, LargeRequests.refusal());
    }

    private boolean refuse(Header header, MantoException cause) {
        bytesToDiscard = header.length();
        listener.onRefused(header, cause, false);
        return false;
    }

    private boolean abandon(Header header, MantoException cause) {
        bytesToDiscard = Long.MAX_VALUE;
        listener.onRefused(header, cause, true);
        return false;
    }

    private boolean starved() {
        if (input.isReadable()) {
            input.discardSomeReadBytes();
        } else {
            input.release();
            input = Unpooled.EMPTY_BUFFER;
        }
        return false;
    }

    interface Listener {
        int maxBodyBytes();

        /** The body is valid until this returns. */
        void onFrame(Header header, ByteBuf body);

        /** After a fatal refusal, there is no telling where the next frame starts. */
        void onRefused(Header header, MantoException cause, boolean fatal);
    }
}
