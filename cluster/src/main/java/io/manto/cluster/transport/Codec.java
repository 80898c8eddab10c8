package io.manto.cluster.transport;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How values of one type cross the wire. */
public record Codec<T extends @Nullable Object>(BiConsumer<ByteWriter, T> writer, Function<ByteReader, T> reader) {
    public static final Codec<@Nullable Void> NOTHING = new Codec<>((out, nothing) -> {}, in -> null);
    public static final Codec<Integer> INT = new Codec<>(ByteWriter::writeInt, ByteReader::readInt);
    public static final Codec<Long> LONG = new Codec<>(ByteWriter::writeSignedVarint, ByteReader::readSignedVarint);
    public static final Codec<byte[]> BYTES = new Codec<>(ByteWriter::writeBytes, ByteReader::readBytes);

    public void write(ByteWriter out, T value) {
        writer.accept(out, value);
    }

    public T read(ByteReader in) {
        return reader.apply(in);
    }

    public Codec<List<T>> list() {
        return new Codec<>((out, values) -> out.writeList(values, writer), in -> in.readList(reader));
    }

    public Codec<Optional<T>> optional() {
        return new Codec<>(
                (out, value) -> {
                    out.writeBoolean(value.isPresent());
                    value.ifPresent(present -> write(out, present));
                },
                in -> in.readBoolean() ? Optional.of(read(in)) : Optional.empty());
    }
}
