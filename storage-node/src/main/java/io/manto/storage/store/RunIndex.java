package io.manto.storage.store;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import java.nio.ByteBuffer;
import java.util.List;

/** A run's last chunk: which chunk holds each block and filter. Each covers the keys from its fence to the next. */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
record RunIndex(List<BlockEntry> blocks, List<FilterEntry> filters) {
    record BlockEntry(byte[] fence, int chunk, int entries, int entryBytes) {}

    record FilterEntry(byte[] fence, int chunk) {}

    static RunIndex read(ByteBuffer chunk) {
        byte[] bytes = new byte[chunk.limit()];
        chunk.get(0, bytes);
        ByteReader reader = new ByteReader(bytes);
        return new RunIndex(
                reader.readList(
                        in -> new BlockEntry(in.readBytes(), in.readVarint(), in.readVarint(), in.readVarint())),
                reader.readList(in -> new FilterEntry(in.readBytes(), in.readVarint())));
    }

    ByteWriter write() {
        return new ByteWriter()
                .writeList(
                        blocks,
                        (out, block) -> out.writeBytes(block.fence)
                                .writeVarint(block.chunk)
                                .writeVarint(block.entries)
                                .writeVarint(block.entryBytes))
                .writeList(
                        filters, (out, filter) -> out.writeBytes(filter.fence).writeVarint(filter.chunk));
    }
}
