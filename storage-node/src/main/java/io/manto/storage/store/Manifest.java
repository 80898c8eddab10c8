package io.manto.storage.store;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a restart needs: the runs, newest first, and the place in the log that they reach. */
record Manifest(@Nullable Checkpoint checkpoint, List<RunEntry> runs) {
    static final Manifest EMPTY = new Manifest(null, List.of());

    private static final int MAGIC = 0x4D4E544F;
    /** Covers the runs' format too. */
    private static final int VERSION = 1;

    record RunEntry(long id, Seal seal) {}

    static Manifest decode(byte[] bytes, Path file) {
        int length = bytes.length - Integer.BYTES;
        if (length < 0 || Seal.checksum(ByteBuffer.wrap(bytes, 0, length)) != Bytes.intAt(bytes, length)) {
            throw StoreException.damaged(file, "it fails its checksum");
        }
        ByteReader in = new ByteReader(bytes);
        if (length < 2 * Integer.BYTES || in.readInt() != MAGIC) {
            throw StoreException.damaged(file, "it is not a manifest");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw new StoreException(file + " has format " + version + ", and this Manto reads only " + VERSION, null);
        }
        Checkpoint checkpoint =
                in.readBoolean() ? new Checkpoint(in.readString(), in.readLong(), in.readLong(), in.readBytes()) : null;
        return new Manifest(checkpoint, in.readList(run -> new RunEntry(run.readVarlong(), Seal.read(run))));
    }

    byte[] encode() {
        ByteWriter out = new ByteWriter().writeInt(MAGIC).writeInt(VERSION).writeBoolean(checkpoint != null);
        if (checkpoint != null) {
            out.writeString(checkpoint.topicId()).writeLong(checkpoint.offset());
            out.writeLong(checkpoint.recordChecksum()).writeBytes(checkpoint.state());
        }
        out.writeList(runs, (writer, run) -> run.seal.write(writer.writeVarint(run.id)));
        return out.writeInt(Seal.checksum(ByteBuffer.wrap(out.toArray()))).toArray();
    }
}
