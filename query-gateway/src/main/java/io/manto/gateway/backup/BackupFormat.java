package io.manto.gateway.backup;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.BackupEntry;
import io.manto.core.command.BackupEntryCodec;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.schema.SchemaCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A backup's bytes: frames, each with its length. The first has the schema, the last is empty, and the rest have entries. */
final class BackupFormat {
    private static final int MAGIC = 0x4D4E5442;
    /** Covers the forms of entries, rows and mutations too. */
    private static final int VERSION = 1;
    /** A frame ends with the row that takes it past a megabyte, and a row may have many values of the largest size. */
    private static final int MAX_FRAME_BYTES = 1 << 30;

    private BackupFormat() {}

    static byte[] header(Schema schema) {
        byte[] objects = SchemaCodec.encode(SchemaChange.between(Schema.EMPTY, schema));
        return frame(new ByteWriter().writeInt(MAGIC).writeInt(VERSION).writeBytes(objects));
    }

    static byte[] entries(List<BackupEntry> entries) {
        return frame(new ByteWriter().writeList(entries, BackupEntryCodec::write));
    }

    static byte[] end() {
        return frame(new ByteWriter());
    }

    static Schema readHeader(byte[] frame) {
        ByteReader in = new ByteReader(frame);
        if (frame.length < 2 * Integer.BYTES || in.readInt() != MAGIC) {
            throw ErrorCode.INVALID.exception("This is not a backup of Manto");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw ErrorCode.INVALID.exception(
                    "The backup has format %d, and this release reads format %d", version, VERSION);
        }
        return Schema.EMPTY.apply(SchemaCodec.decode(in.readBytes()));
    }

    static List<BackupEntry> readEntries(byte[] frame) {
        return new ByteReader(frame).readList(BackupEntryCodec::read);
    }

    private static byte[] frame(ByteWriter contents) {
        return new ByteWriter(Integer.BYTES + contents.size())
                .writeInt(contents.size())
                .writeRaw(contents.buffer(), 0, contents.size())
                .toArray();
    }

    /** Finds the frames in bytes that are cut anywhere. */
    static final class Splitter {
        private ByteWriter rest = new ByteWriter();

        /** The contents of the frames that these bytes complete. */
        List<byte[]> add(byte[] bytes) {
            rest.writeRaw(bytes);
            List<byte[]> frames = new ArrayList<>();
            int start = 0;
            while (rest.size() - start >= Integer.BYTES) {
                int length = Bytes.intAt(rest.buffer(), start);
                if (length < 0 || length > MAX_FRAME_BYTES) {
                    throw ErrorCode.INVALID.exception("This is not a backup of Manto, or it is damaged");
                }
                int end = start + Integer.BYTES + length;
                if (end > rest.size()) {
                    break;
                }
                frames.add(Arrays.copyOfRange(rest.buffer(), start + Integer.BYTES, end));
                start = end;
            }
            if (start > 0) {
                rest = new ByteWriter().writeRaw(rest.buffer(), start, rest.size() - start);
            }
            return frames;
        }

        boolean isEmpty() {
            return rest.size() == 0;
        }
    }
}
