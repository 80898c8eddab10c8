package io.manto.storage.store;

import static java.nio.file.StandardOpenOption.READ;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * What the manifest knows of a run's file, from which every byte that is ever read can be checked. LMDB trusts its
 * pages, and a damaged one can crash the process, so its own pages are checked before it sees them.
 *
 * @param treePages all but the overflow pages, which hold the chunks
 * @param tableChecksum of the last chunk, which holds the checksums of the others
 */
record Seal(long fileBytes, int pageBytes, List<Long> treePages, int treeChecksum, int tableChecksum) {
    // The header of an LMDB page.
    private static final int HEADER_BYTES = 16;
    private static final int FLAGS = 10;
    private static final int OVERFLOW_PAGES = 12;
    private static final int OVERFLOW_FLAG = 4;

    static Seal of(Path file, int pageBytes, int tableChecksum) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            long size = channel.size();
            List<Long> pages = new ArrayList<>();
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.nativeOrder());
            long page = 0;
            while (page * pageBytes < size) {
                fill(header, channel, page * pageBytes);
                if ((header.getShort(FLAGS) & OVERFLOW_FLAG) == 0) {
                    pages.add(page++);
                } else {
                    page += header.getInt(OVERFLOW_PAGES);
                }
            }
            return new Seal(size, pageBytes, List.copyOf(pages), checksum(channel, pageBytes, pages), tableChecksum);
        }
    }

    static Seal read(ByteReader in) {
        return new Seal(
                in.readVarlong(), in.readVarint(), in.readList(ByteReader::readVarlong), in.readInt(), in.readInt());
    }

    void write(ByteWriter out) {
        out.writeVarint(fileBytes).writeVarint(pageBytes).writeList(treePages, ByteWriter::writeVarint);
        out.writeInt(treeChecksum).writeInt(tableChecksum);
    }

    void checkTree(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            if (channel.size() != fileBytes) {
                throw StoreException.damaged(file, "it has " + channel.size() + " bytes, not " + fileBytes);
            }
            if (checksum(channel, pageBytes, treePages) != treeChecksum) {
                throw StoreException.damaged(file, "its LMDB pages fail their checksum");
            }
        }
    }

    static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.duplicate());
        return (int) checksum.getValue();
    }

    private static int checksum(FileChannel channel, int pageBytes, List<Long> pages) throws IOException {
        CRC32C checksum = new CRC32C();
        ByteBuffer bytes = ByteBuffer.allocate(pageBytes);
        for (long page : pages) {
            fill(bytes, channel, page * pageBytes);
            checksum.update(bytes);
        }
        return (int) checksum.getValue();
    }

    private static void fill(ByteBuffer bytes, FileChannel channel, long position) throws IOException {
        bytes.clear();
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, position + bytes.position()) < 0) {
                throw new IOException("The file ends within a page");
            }
        }
        bytes.flip();
    }
}
