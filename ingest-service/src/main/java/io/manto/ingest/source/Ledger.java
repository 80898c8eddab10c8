package io.manto.ingest.source;

import static io.manto.ingest.source.Blocking.await;
import static java.util.Objects.requireNonNull;

import io.manto.core.command.Bookmark;
import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.read.Freshness;
import io.manto.core.schema.Source;
import io.manto.core.service.StorageService;
import io.manto.delivery.DeliveryContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A source's positions, as one session edits them. They are stored as bookmarks, which fence any other session. */
final class Ledger {
    /** One shard keeps all bookmarks, so that a backup which starts with it has none ahead of its rows. */
    static final int SHARD = 0;

    private final DeliveryContext context;
    private final Source source;
    private final Map<Integer, Bookmark> stored = new HashMap<>();
    private final Map<Integer, Position> positions = new TreeMap<>();

    /** Reads what is stored. */
    Ledger(DeliveryContext context, Source source) {
        this.context = context;
        this.source = source;
        await(bookmarks(context.storage(), source, schemaVersion())).forEach(this::remember);
    }

    static CompletableFuture<List<Bookmark>> bookmarks(StorageService storage, Source source, long schemaVersion) {
        return storage.bookmarks(SHARD, source.id(), new Freshness(schemaVersion, false));
    }

    /** Whether no instance of this database has ever opened the topic. */
    boolean isBlank() {
        return stored.values().stream().allMatch(bookmark -> bookmark.revision() == Bookmark.RESTORED);
    }

    @Nullable
    Position findStored(int partition) {
        Bookmark bookmark = stored.get(partition);
        if (bookmark == null) {
            return null;
        }
        Position position = Position.decode(bookmark.note());
        // A claim that came with a backup names a schema version of another database.
        return bookmark.revision() == Bookmark.RESTORED ? position.claiming(Position.Claim.NONE) : position;
    }

    /** Makes the partition one of this session's. */
    void take(int partition, Position position) {
        positions.put(partition, position);
    }

    /** Of this session's partitions. */
    Map<Integer, Position> positions() {
        return Map.copyOf(positions);
    }

    Position get(int partition) {
        return requireNonNull(positions.get(partition));
    }

    void edit(int partition, UnaryOperator<Position> change) {
        positions.put(partition, change.apply(get(partition)));
    }

    /** Stores what has changed. It throws if another session has stored any of those partitions meanwhile. */
    void save() {
        List<Bookmark> changed = changes();
        if (changed.isEmpty()) {
            return;
        }
        LogPosition place =
                await(context.log().append(SHARD, schemaVersion(), new Command.PlaceBookmarks(source.id(), changed)));
        if (await(context.storage().outcome(SHARD, place)) instanceof Outcome.Refused refused) {
            throw ErrorCode.UNAVAILABLE.exception("%s", refused.reason());
        }
        changed.forEach(this::remember);
    }

    void saveFailure(String cause) {
        positions.replaceAll((partition, position) -> position.failing(cause));
        save();
    }

    private List<Bookmark> changes() {
        List<Bookmark> changed = new ArrayList<>();
        positions.forEach((partition, position) -> {
            Bookmark old = stored.get(partition);
            byte[] note = position.encode();
            if (old == null || old.revision() == Bookmark.RESTORED || !Arrays.equals(old.note(), note)) {
                changed.add(new Bookmark(partition, old == null ? 1 : old.revision() + 1, note));
            }
        });
        return changed;
    }

    private void remember(Bookmark bookmark) {
        stored.put(bookmark.partition(), bookmark);
    }

    private long schemaVersion() {
        return context.catalog().current().version();
    }
}
