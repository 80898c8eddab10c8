package io.manto.cluster.remote;

import io.manto.cluster.transport.Codec;
import io.manto.cluster.transport.Dispatcher;
import io.manto.cluster.transport.Empty;
import io.manto.cluster.transport.Method;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.BackupEntry;
import io.manto.core.command.BackupEntryCodec;
import io.manto.core.read.Freshness;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.service.Bookkeeping;
import io.manto.core.service.ShardSnapshot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls of {@link ShardSnapshot}. The subject of all but {@link #HOLD} is the number of a loan. */
final class SnapshotMethods {
    record Wanted(int storageId, Freshness freshness) {}

    /** All that a snapshot answers without a wait. {@code newest} is in the order of the feeds. */
    record Loan(int number, long schemaVersion, List<Long> newest, Map<String, ShardSnapshot.Mark> marks) {}

    record Scan(int storageId, byte[] from) {}

    private static final Codec<Scan> SCAN = new Codec<>(
            (out, scan) -> out.writeInt(scan.storageId()).writeBytes(scan.from()),
            in -> new Scan(in.readInt(), in.readBytes()));

    static final Method<Wanted, Loan> HOLD = new Method<>(
            "snapshot.hold",
            new Codec<>(
                    (out, wanted) -> ReadCodecs.FRESHNESS.write(out.writeInt(wanted.storageId()), wanted.freshness()),
                    in -> new Wanted(in.readInt(), ReadCodecs.FRESHNESS.read(in))),
            new Codec<>(
                    (out, loan) -> out.writeInt(loan.number())
                            .writeLong(loan.schemaVersion())
                            .writeList(loan.newest(), ByteWriter::writeLong)
                            .writeMap(
                                    loan.marks(),
                                    (entry, mark) ->
                                            entry.writeLong(mark.sequence()).writeInt(mark.ordinal())),
                    in -> new Loan(
                            in.readInt(),
                            in.readLong(),
                            in.readList(ByteReader::readLong),
                            in.readMap(entry -> new ShardSnapshot.Mark(entry.readLong(), entry.readInt())))));

    static final Method<Scan, ShardSnapshot.Slice<Row>> ROWS =
            new Method<>("snapshot.rows", SCAN, slices(ReadCodecs.ROW));

    static final Method<Scan, ShardSnapshot.Slice<ShardSnapshot.Entry>> ENTRIES = new Method<>(
            "snapshot.entries",
            SCAN,
            slices(new Codec<>(
                    (out, entry) -> out.writeBytes(entry.term()).writeBytes(entry.rowKey()),
                    in -> new ShardSnapshot.Entry(in.readBytes(), in.readBytes()))));

    static final Method<Scan, ShardSnapshot.Slice<BackupEntry>> BACK_UP =
            new Method<>("snapshot.backUp", SCAN, slices(new Codec<>(BackupEntryCodec::write, BackupEntryCodec::read)));

    static final Method<Empty, Bookkeeping> BOOKKEEPING =
            new Method<>("snapshot.bookkeeping", Empty.CODEC, new Codec<>(Bookkeeping::write, Bookkeeping::read));

    static final Method<Empty, @Nullable Void> RENEW = new Method<>("snapshot.renew", Empty.CODEC, Codec.NOTHING);

    static final Method<Empty, @Nullable Void> CLOSE = new Method<>("snapshot.close", Empty.CODEC, Codec.NOTHING);

    private SnapshotMethods() {}

    static void bind(Dispatcher to, LentSnapshots snapshots) {
        to.bind(HOLD, snapshots::lend);
        to.bind(ROWS, (loan, scan) -> snapshots.use(loan, snapshot -> snapshot.rows(scan.storageId(), scan.from())));
        to.bind(
                ENTRIES,
                (loan, scan) -> snapshots.use(loan, snapshot -> snapshot.entries(scan.storageId(), scan.from())));
        to.bind(
                BACK_UP,
                (loan, scan) -> snapshots.use(loan, snapshot -> snapshot.backUp(scan.storageId(), scan.from())));
        to.bind(BOOKKEEPING, (loan, nothing) -> snapshots.use(loan, ShardSnapshot::bookkeeping));
        to.bind(RENEW, (loan, nothing) -> snapshots.use(loan, snapshot -> Futures.done()));
        to.bind(CLOSE, (loan, nothing) -> {
            snapshots.end(loan);
            return Futures.done();
        });
    }

    private static <T> Codec<ShardSnapshot.Slice<T>> slices(Codec<T> items) {
        return new Codec<>(
                (out, slice) -> out.writeList(slice.items(), items.writer()).writeBytes(slice.next()),
                in -> new ShardSnapshot.Slice<>(in.readList(items.reader()), in.readNullableBytes()));
    }
}
