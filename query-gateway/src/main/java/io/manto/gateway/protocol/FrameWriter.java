package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import com.datastax.oss.protocol.internal.ProtocolConstants.ResultKind;
import com.datastax.oss.protocol.internal.ProtocolConstants.RowsFlag;
import com.datastax.oss.protocol.internal.ProtocolV4ServerCodecs;
import com.datastax.oss.protocol.internal.response.result.SchemaChange;
import com.datastax.oss.protocol.internal.response.result.SetKeyspace;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers a connection's replies in one buffer, so that many cost one system call. */
@SuppressWarnings("FutureReturnValueIgnored") // The void promise reports a failure to the pipeline.
final class FrameWriter {
    private static final Map<Integer, Message.Codec> ENCODERS = encoders();
    private static final int RESPONSE = 0x80;
    private static final int INITIAL_BYTES = 16 << 10;
    private static final int FLUSH_BYTES = 64 << 10;
    /** A shorter body saves too little to be worth compressing. */
    private static final int COMPRESSIBLE_BYTES = 512;

    private final Channel channel;
    private final MetadataCache metadata;

    private @Nullable ByteBuf gathered;
    private boolean compresses;

    FrameWriter(Channel channel, MetadataCache metadata) {
        this.channel = channel;
        this.metadata = metadata;
    }

    void compress() {
        compresses = true;
    }

    boolean compresses() {
        return compresses;
    }

    void message(int stream, Message message) {
        frame(stream, message.opcode, 0, out -> encode(message, out));
    }

    void result(int stream, Answer answer) {
        UUID traceId = answer.traceId();
        List<String> warnings = answer.warnings();
        int flags = (traceId == null ? 0 : FrameFlag.TRACING) | (warnings.isEmpty() ? 0 : FrameFlag.WARNING);
        frame(stream, Opcode.RESULT, flags, out -> {
            if (traceId != null) {
                Wire.CODEC.writeUuid(traceId, out);
            }
            if (!warnings.isEmpty()) {
                Wire.CODEC.writeStringList(warnings, out);
            }
            writeResult(answer.result(), out);
        });
    }

    void flush() {
        if (gathered != null) {
            ByteBuf full = gathered;
            gathered = null;
            channel.writeAndFlush(full, channel.voidPromise());
        }
    }

    /** If the body can't be written, nothing is. */
    private void frame(int stream, int opcode, int flags, Consumer<ByteBuf> body) {
        if (gathered == null) {
            gathered = channel.alloc().ioBuffer(INITIAL_BYTES);
        }
        ByteBuf out = gathered;
        int start = out.writerIndex();
        int bodyStart = start + Header.BYTES;
        out.writeInt((RESPONSE | Header.VERSION) << 24 | flags << 16 | (stream & 0xFFFF));
        out.writeByte(opcode).writeInt(0);
        try {
            body.accept(out);
        } catch (RuntimeException e) {
            out.writerIndex(start);
            throw e;
        }
        if (compresses && out.writerIndex() - bodyStart >= COMPRESSIBLE_BYTES) {
            Lz4.compressFrom(out, bodyStart);
            out.setByte(start + 1, flags | FrameFlag.COMPRESSED);
        }
        out.setInt(bodyStart - Integer.BYTES, out.writerIndex() - bodyStart);
        if (out.writerIndex() >= FLUSH_BYTES) {
            flush();
        }
    }

    private void writeResult(Result result, ByteBuf out) {
        if (result instanceof Result.Rows rows) {
            writeRows(rows, out);
        } else if (result instanceof Result.KeyspaceChosen chosen) {
            encode(new SetKeyspace(chosen.keyspace()), out);
        } else if (result instanceof Result.SchemaChanged changed) {
            encode(
                    new SchemaChange(
                            changed.change().name(),
                            changed.target().name(),
                            changed.keyspace(),
                            changed.name(),
                            List.of()),
                    out);
        } else {
            out.writeInt(ResultKind.VOID);
        }
    }

    /**
     * The columns are sent even to a client that asks to skip them. Version 4 can't tell it that those it holds are out
     * of date, nor can a server know which it holds.
     */
    private void writeRows(Result.Rows page, ByteBuf out) {
        MetadataCache.Entry columns = metadata.get(page.columns());
        byte[] pagingState = page.pagingState();
        out.writeInt(ResultKind.ROWS);
        out.writeInt(columns.flags() | (pagingState == null ? 0 : RowsFlag.HAS_MORE_PAGES));
        out.writeInt(page.columns().size());
        if (pagingState != null) {
            Wire.CODEC.writeBytes(pagingState, out);
        }
        out.writeBytes(columns.specifications());
        out.writeInt(page.rows().size());
        for (byte[][] row : page.rows()) {
            for (byte[] value : row) {
                Wire.CODEC.writeBytes(value, out);
            }
        }
    }

    private static void encode(Message message, ByteBuf out) {
        Objects.requireNonNull(ENCODERS.get(message.opcode)).encode(out, message, Wire.CODEC);
    }

    private static Map<Integer, Message.Codec> encoders() {
        Map<Integer, Message.Codec> encoders = new HashMap<>();
        new ProtocolV4ServerCodecs().registerCodecs(new FrameCodec.CodecGroup.Registry() {
            @Override
            public FrameCodec.CodecGroup.Registry addCodec(Message.Codec codec) {
                return addEncoder(codec);
            }

            @Override
            public FrameCodec.CodecGroup.Registry addEncoder(Message.Codec codec) {
                encoders.put(codec.opcode, codec);
                return this;
            }

            @Override
            public FrameCodec.CodecGroup.Registry addDecoder(Message.Codec codec) {
                return this;
            }
        });
        return Map.copyOf(encoders);
    }
}
