package io.manto.cluster.remote;

import io.manto.cluster.transport.Codec;
import io.manto.cluster.transport.Dispatcher;
import io.manto.cluster.transport.Empty;
import io.manto.cluster.transport.Method;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Bookmark;
import io.manto.core.command.Feed;
import io.manto.core.command.LogPosition;
import io.manto.core.command.OutboxCodec;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.row.RowCodec;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.OutboxPage;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ShardHost;
import io.manto.core.service.ShardStatus;
import io.manto.core.service.SnapshotSource;
import io.manto.core.service.StorageService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The calls of {@link StorageService} and {@link SnapshotSource}, and how a storage node serves them. */
public final class StorageMethods {
    private static final int APPLIED = 0;
    private static final int NOT_APPLIED = 1;
    private static final int REFUSED = 2;

    record Frontier(Feed feed, int storageId, int footprint, Freshness freshness) {}

    record OutboxRead(Feed feed, long sequence, int maxBytes) {}

    record Source(int id, Freshness freshness) {}

    record Chunk(long offerId, long run, long position) {}

    static final Method<ReadRequest, ReadResult> READ = new Method<>("read", ReadCodecs.REQUEST, ReadCodecs.RESULT);

    static final Method<TermLookup, List<byte[]>> LOOK_UP =
            new Method<>("lookUp", ReadCodecs.LOOKUP, Codec.BYTES.list());

    static final Method<LogPosition, Outcome> OUTCOME = new Method<>(
            "outcome",
            new Codec<>(
                    (out, position) -> out.writeVarint(position.offset()).writeVarint(position.index()),
                    in -> new LogPosition(in.readVarlong(), in.readVarint())),
            new Codec<>(StorageMethods::writeOutcome, StorageMethods::readOutcome));

    /** Its answer is empty, or why a replica that is in service takes no writes. */
    static final Method<Empty, Optional<String>> CAPACITY = new Method<>(
            "capacity", Empty.CODEC, new Codec<String>(ByteWriter::writeString, ByteReader::readString).optional());

    static final Method<Frontier, Long> FRONTIER = new Method<>(
            "frontier",
            new Codec<>(
                    (out, asked) -> ReadCodecs.FRESHNESS.write(
                            out.writeEnum(asked.feed())
                                    .writeInt(asked.storageId())
                                    .writeInt(asked.footprint()),
                            asked.freshness()),
                    in -> new Frontier(
                            in.readEnum(Feed.class), in.readInt(), in.readInt(), ReadCodecs.FRESHNESS.read(in))),
            Codec.LONG);

    static final Method<OutboxRead, OutboxPage> OUTBOX = new Method<>(
            "outbox",
            new Codec<>(
                    (out, asked) -> out.writeEnum(asked.feed())
                            .writeLong(asked.sequence())
                            .writeInt(asked.maxBytes()),
                    in -> new OutboxRead(in.readEnum(Feed.class), in.readLong(), in.readInt())),
            new Codec<>(
                    (out, page) -> out.writeLong(page.trimmed())
                            .writeLong(page.newest())
                            .writeList(page.entries(), OutboxCodec::write),
                    in -> new OutboxPage(in.readLong(), in.readLong(), in.readList(OutboxCodec::read))));

    static final Method<Freshness, ShardStatus> STATUS = new Method<>(
            "status", ReadCodecs.FRESHNESS, new Codec<>(StorageMethods::writeStatus, StorageMethods::readStatus));

    static final Method<Source, List<Bookmark>> BOOKMARKS = new Method<>(
            "bookmarks",
            new Codec<>(
                    (out, source) -> ReadCodecs.FRESHNESS.write(out.writeInt(source.id()), source.freshness()),
                    in -> new Source(in.readInt(), ReadCodecs.FRESHNESS.read(in))),
            new Codec<>(Bookmark::write, Bookmark::read).list());

    static final Method<Integer, IndexStatistics> STATISTICS =
            new Method<>("statistics", Codec.INT, ReadCodecs.STATISTICS);

    static final Method<Long, SnapshotSource.Offer> OFFER = new Method<>(
            "offer",
            Codec.LONG,
            new Codec<>(
                    (out, offer) -> out.writeLong(offer.id()).writeBytes(offer.manifest()),
                    in -> new SnapshotSource.Offer(in.readLong(), in.readBytes())));

    static final Method<Chunk, byte[]> CHUNK = new Method<>(
            "chunk",
            new Codec<>(
                    (out, chunk) -> out.writeLong(chunk.offerId())
                            .writeLong(chunk.run())
                            .writeLong(chunk.position()),
                    in -> new Chunk(in.readLong(), in.readLong(), in.readLong())),
            Codec.BYTES);

    static final Method<Long, @Nullable Void> WITHDRAW = new Method<>("withdraw", Codec.LONG, Codec.NOTHING);

    private StorageMethods() {}

    public static void bind(
            Dispatcher to, StorageService storage, ShardHost host, SnapshotSource files, Scheduler scheduler) {
        to.bind(READ, storage::read);
        to.bind(LOOK_UP, storage::lookUp);
        to.bind(OUTCOME, storage::outcome);
        to.bind(CAPACITY, (shard, nothing) -> refusalOfWrites(storage, host, shard));
        to.bind(
                FRONTIER,
                (shard, asked) ->
                        storage.frontier(shard, asked.feed(), asked.storageId(), asked.footprint(), asked.freshness()));
        to.bind(OUTBOX, (shard, asked) -> storage.outbox(shard, asked.feed(), asked.sequence(), asked.maxBytes()));
        to.bind(STATUS, storage::status);
        to.bind(BOOKMARKS, (shard, source) -> storage.bookmarks(shard, source.id(), source.freshness()));
        to.bind(STATISTICS, storage::statistics);
        to.bind(OFFER, files::offer);
        to.bind(CHUNK, (shard, chunk) -> files.chunk(shard, chunk.offerId(), chunk.run(), chunk.position()));
        to.bind(WITHDRAW, files::withdraw);
        SnapshotMethods.bind(to, new LentSnapshots(storage, scheduler));
    }

    private static CompletableFuture<Optional<String>> refusalOfWrites(
            StorageService storage, ShardHost host, int shard) {
        return storage.awaitCapacity(shard).handle((room, failure) -> {
            if (failure == null) {
                return Optional.empty();
            }
            MantoException cause = MantoException.from(failure);
            if (cause.code() == ErrorCode.UNAVAILABLE && host.state(shard).equals(ReplicaState.SERVING)) {
                return Optional.of(cause.getMessage());
            }
            throw cause;
        });
    }

    private static void writeOutcome(ByteWriter out, Outcome outcome) {
        if (outcome instanceof Outcome.NotApplied failed) {
            out.writeByte(NOT_APPLIED).writeList(failed.rows(), RowCodec::write);
        } else if (outcome instanceof Outcome.Refused refused) {
            out.writeByte(REFUSED).writeString(refused.reason());
        } else {
            out.writeByte(APPLIED);
        }
    }

    private static Outcome readOutcome(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case APPLIED -> new Outcome.Applied();
            case NOT_APPLIED -> new Outcome.NotApplied(in.readList(RowCodec::read));
            case REFUSED -> new Outcome.Refused(in.readString());
            default -> throw ByteReader.unknownTag("outcome", tag);
        };
    }

    private static void writeStatus(ByteWriter out, ShardStatus status) {
        out.writeLong(status.appliedOffset())
                .writeLong(status.schemaVersion())
                .writeVarint(status.storage().size());
        status.storage()
                .forEach((id, storage) -> out.writeInt(id)
                        .writeLong(Double.doubleToLongBits(storage.built()))
                        .writeString(storage.failure())
                        .writeLong(storage.bytes()));
    }

    private static ShardStatus readStatus(ByteReader in) {
        long appliedOffset = in.readLong();
        long schemaVersion = in.readLong();
        Map<Integer, ShardStatus.Storage> storage = new HashMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            storage.put(
                    in.readInt(),
                    new ShardStatus.Storage(
                            Double.longBitsToDouble(in.readLong()), in.readNullableString(), in.readLong()));
        }
        return new ShardStatus(appliedOffset, schemaVersion, storage);
    }
}
