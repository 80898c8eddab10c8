package io.manto.ingest.source;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * How far a source has come in one partition.
 *
 * @param topicId of the topic whose offsets these are
 * @param next every record below this offset is in a shard's log or in the topic of rejects, and is counted
 */
record Position(
        String topicId,
        long next,
        Claim claim,
        Totals totals,
        @Nullable String warning,
        @Nullable String failure) {
    private static final int FORMAT_VERSION = 1;

    /**
     * Stored before any record from {@code next} up to {@code end} is sent, so that whoever reads them again makes the
     * same of them, whatever has become of the table.
     *
     * @param rejectsOffset none of their rejects lies before this in the topic of rejects
     */
    record Claim(long end, long schemaVersion, long rejectsOffset) {
        static final Claim NONE = new Claim(0, 0, 0);
    }

    record Totals(long rows, long rejects, long lost) {
        static final Totals NONE = new Totals(0, 0, 0);

        Totals plus(Totals other) {
            return new Totals(rows + other.rows, rejects + other.rejects, lost + other.lost);
        }
    }

    static Position startingAt(String topicId, long offset) {
        return new Position(topicId, offset, Claim.NONE, Totals.NONE, null, null);
    }

    /** At the start of a topic that has taken the place of this position's. */
    Position inNewTopic(String newTopicId) {
        return new Position(newTopicId, 0, Claim.NONE, totals, warning, failure);
    }

    Position claiming(Claim newClaim) {
        return new Position(topicId, next, newClaim, totals, warning, failure);
    }

    Position movedTo(long offset, Totals added) {
        return new Position(topicId, offset, claim, totals.plus(added), warning, null);
    }

    Position warning(String text) {
        return new Position(topicId, next, claim, totals, text, failure);
    }

    Position failing(@Nullable String cause) {
        return new Position(topicId, next, claim, totals, warning, cause);
    }

    byte[] encode() {
        ByteWriter out = new ByteWriter().writeByte(FORMAT_VERSION);
        out.writeString(topicId).writeVarint(next);
        out.writeVarint(claim.end).writeVarint(claim.schemaVersion).writeVarint(claim.rejectsOffset);
        out.writeVarint(totals.rows).writeVarint(totals.rejects).writeVarint(totals.lost);
        return out.writeString(warning).writeString(failure).toArray();
    }

    static Position decode(byte[] note) {
        ByteReader in = new ByteReader(note);
        int format = in.readByte();
        if (format != FORMAT_VERSION) {
            throw ErrorCode.READ_FAILURE.exception(
                    "A source's position is in format %d, and this release reads format %d", format, FORMAT_VERSION);
        }
        return new Position(
                in.readString(),
                in.readVarlong(),
                new Claim(in.readVarlong(), in.readVarlong(), in.readVarlong()),
                new Totals(in.readVarlong(), in.readVarlong(), in.readVarlong()),
                in.readNullableString(),
                in.readNullableString());
    }
}
