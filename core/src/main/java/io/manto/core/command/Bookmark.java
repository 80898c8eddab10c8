package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;

/**
 * What a source has noted about one partition of its topic. A shard keeps it for as long as the source exists.
 *
 * @param revision counts from 1, so that of two writers who start from one bookmark, only one succeeds
 * @param note means nothing to the shard
 */
public record Bookmark(int partition, long revision, byte[] note) {
    /** The revision of one that has come from a backup. Any schema version in its note is of another schema log. */
    public static final long RESTORED = 0;

    public static Bookmark read(ByteReader in) {
        return new Bookmark(in.readVarint(), in.readVarlong(), in.readBytes());
    }

    public static void write(ByteWriter out, Bookmark bookmark) {
        out.writeVarint(bookmark.partition).writeVarint(bookmark.revision).writeBytes(bookmark.note);
    }
}
