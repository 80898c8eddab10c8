package io.manto.cluster.transport;

import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The wire format. A gRPC message is any number of frames, each after its length. docs/formats.md describes them. */
final class Frames {
    static final int MESSAGE_BYTES = Limits.UNPAGED_RESULT_BYTES;

    static final MethodDescriptor<byte[], byte[]> EXCHANGE = MethodDescriptor.newBuilder(new Verbatim(), new Verbatim())
            .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
            .setFullMethodName("manto.cluster.v1.Node/Exchange")
            .build();

    /** The header in which a caller shows the token of the process that it means to call. */
    static final Metadata.Key<String> TOKEN = Metadata.Key.of("manto-token", Metadata.ASCII_STRING_MARSHALLER);

    record Call(long id, String method, int subject, ByteReader request) {
        static Call read(ByteReader in) {
            return new Call(in.readVarlong(), in.readString(), in.readVarint(), in);
        }
    }

    record Reply(long id, boolean succeeded, ByteReader body) {
        static Reply read(ByteReader in) {
            return new Reply(in.readVarlong(), in.readBoolean(), in);
        }

        <A extends @Nullable Object> A answer(Codec<A> codec) {
            if (!succeeded) {
                throw new MantoException(ErrorCode.valueOf(body.readString()), body.readString());
            }
            return codec.read(body);
        }
    }

    private Frames() {}

    static <Q> byte[] call(long id, Method<Q, ?> method, int subject, Q request) {
        ByteWriter out =
                new ByteWriter().writeVarint(id).writeString(method.name()).writeVarint(subject);
        method.request().write(out, request);
        return finish(out);
    }

    static <A extends @Nullable Object> byte[] answer(long id, Codec<A> codec, A answer) {
        ByteWriter out = new ByteWriter().writeVarint(id).writeBoolean(true);
        codec.write(out, answer);
        return finish(out);
    }

    static byte[] failure(long id, MantoException failure) {
        return new ByteWriter()
                .writeVarint(id)
                .writeBoolean(false)
                .writeString(failure.code().name())
                .writeString(failure.getMessage())
                .toArray();
    }

    static byte[] join(List<byte[]> frames, int bytes) {
        ByteWriter out = new ByteWriter(bytes + frames.size() * Integer.BYTES);
        frames.forEach(frame -> out.writeInt(frame.length).writeRaw(frame));
        return out.toArray();
    }

    static void split(byte[] message, Consumer<ByteReader> onFrame) {
        ByteReader in = new ByteReader(message);
        while (in.remaining() > 0) {
            onFrame.accept(new ByteReader(message, in.skip(in.readInt())));
        }
    }

    /** The other side would end the stream, with all its calls, over a message that is too large. */
    private static byte[] finish(ByteWriter frame) {
        if (frame.size() > MESSAGE_BYTES - Integer.BYTES) {
            throw ErrorCode.INVALID.exception(
                    "%d bytes are too many to send between nodes: the limit is %d", frame.size(), MESSAGE_BYTES);
        }
        return frame.toArray();
    }

    private static final class Verbatim implements MethodDescriptor.Marshaller<byte[]> {
        @Override
        public InputStream stream(byte[] message) {
            return new ByteArrayInputStream(message);
        }

        @Override
        public byte[] parse(InputStream message) {
            try {
                return message.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
