package io.manto.gateway.read;

import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Select;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that any gateway needs to give the next page. It ends with a checksum that also covers the statement and its
 * values, so a damaged state, or that of another query, is refused. The checksum is no secret: whoever forges one can
 * skip rows of a query that they may run, and no more.
 *
 * @param global whether the route is through global indexes
 * @param partition the prefix of the last partition that has counted against a per-partition limit
 */
@SuppressWarnings("ArrayRecordComponent")
record PagingState(
        boolean global,
        RowSource.Position position,
        long rowsGiven,
        byte @Nullable [] partition,
        int givenOfPartition) {
    static final PagingState START = new PagingState(false, RowSource.Position.START, 0, null, 0);

    private static final int VERSION = 1;
    private static final HashFunction CHECKSUM = Hashing.murmur3_128();

    /** The same for the same statement on the same table, however it is spaced and on whichever gateway. */
    static HashCode fingerprint(Select select, Table table) {
        return CHECKSUM.newHasher()
                .putInt(table.id())
                .putUnencodedChars(select.toString())
                .hash();
    }

    byte[] encode(HashCode fingerprint, List<byte @Nullable []> values) {
        ByteWriter out = new ByteWriter()
                .writeByte(VERSION)
                .writeBoolean(global)
                .writeVarint(position.leg())
                .writeBytes(position.key())
                .writeVarint(rowsGiven)
                .writeBytes(partition)
                .writeVarint(givenOfPartition);
        return out.writeLong(checksum(out.toArray(), out.size(), fingerprint, values))
                .toArray();
    }

    static PagingState decode(byte[] bytes, HashCode fingerprint, List<byte @Nullable []> values) {
        int length = bytes.length - Long.BYTES;
        if (length < 1
                || bytes[0] != VERSION
                || Bytes.longAt(bytes, length) != checksum(bytes, length, fingerprint, values)) {
            throw invalid();
        }
        try {
            ByteReader in = new ByteReader(bytes, 1);
            PagingState state = new PagingState(
                    in.readBoolean(),
                    new RowSource.Position(in.readVarint(), in.readNullableBytes()),
                    in.readVarlong(),
                    in.readNullableBytes(),
                    in.readVarint());
            if (in.position() != length
                    || state.position.leg() < 0
                    || state.rowsGiven < 0
                    || state.givenOfPartition < 0) {
                throw invalid();
            }
            return state;
        } catch (IndexOutOfBoundsException malformed) {
            throw invalid();
        }
    }

    static MantoException invalid() {
        return ErrorCode.PROTOCOL.exception(
                "Invalid value for the paging state: it is not from a page of this query with these values");
    }

    private static long checksum(byte[] body, int length, HashCode fingerprint, List<byte @Nullable []> values) {
        Hasher hasher = CHECKSUM.newHasher().putLong(fingerprint.asLong()).putBytes(body, 0, length);
        for (byte[] value : values) {
            hasher.putInt(value == null ? -1 : value.length).putBytes(value == null ? Bytes.EMPTY : value);
        }
        return hasher.hash().asLong();
    }
}
