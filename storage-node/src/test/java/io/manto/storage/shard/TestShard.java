package io.manto.storage.shard;

import com.google.common.collect.Iterables;
import io.manto.core.command.Command;
import io.manto.core.command.Feed;
import io.manto.core.command.LogPosition;
import io.manto.core.command.OutboxEntry;
import io.manto.core.command.Outcome;
import io.manto.core.row.Row;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.ShardKeyShape;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Checkpoint;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import io.manto.storage.store.StoreOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A shard on a real store, with a list for its log. */
final class TestShard implements AutoCloseable {
    private static final ShardOptions OPTIONS = new ShardOptions(Long.MIN_VALUE, Long.MAX_VALUE, 3);

    private final Path directory;
    private final StoreOptions storeOptions;
    private final List<Entry> log = new ArrayList<>();
    private Store store;
    private Shard shard;
    private Schema schema = Schema.EMPTY;
    private long nowSeconds = 1_000_000;

    private record Entry(Schema schema, long seconds, List<Command> commands) {}

    TestShard(Path directory, int bufferBytes) {
        this.directory = directory;
        this.storeOptions = new StoreOptions(bufferBytes, false, new ShardKeyShape(), Runnable::run);
        this.store = Store.open(directory, storeOptions);
        this.shard = new Shard(store, OPTIONS);
    }

    Shard shard() {
        return shard;
    }

    Store store() {
        return store;
    }

    Schema schema() {
        return schema;
    }

    /** Returns the id that the change handed out. */
    int alter(UnaryOperator<Schema> change) {
        schema = change.apply(schema);
        apply();
        return Example.newestId(schema);
    }

    void pass(long seconds) {
        nowSeconds += seconds;
        apply();
    }

    /** Returns the outcome of the record's first command. */
    @Nullable
    Outcome apply(Command... commands) {
        log.add(new Entry(schema, nowSeconds, List.of(commands)));
        replay(log.size() - 1);
        return shard.outcome(new LogPosition(log.size() - 1, 0));
    }

    void crashAndRecover() {
        store.close();
        store = Store.open(directory, storeOptions);
        Checkpoint checkpoint = store.durableCheckpoint().orElse(null);
        int last = checkpoint == null ? -1 : (int) checkpoint.offset();
        shard = checkpoint == null
                ? new Shard(store, OPTIONS)
                : Shard.restore(
                        store, OPTIONS, checkpoint.state(), log.get(last).schema());
        replay(last + 1);
    }

    private void replay(int from) {
        for (int offset = from; offset < log.size(); offset++) {
            Entry entry = log.get(offset);
            shard.adopt(entry.schema());
            shard.apply(offset, entry.seconds() * 1_000_000, entry.commands());
            shard.checkpoint("log", offset, 0);
        }
    }

    /** Static rows too. */
    List<Row> liveRows(int storageId) {
        Section section = new Section(storageId, Area.ROWS);
        List<Row> rows = new ArrayList<>();
        scan(section, (key, value) -> rows.add(StoredRow.decode(section.suffix(key, key.length), value)));
        return rows.stream().filter(Row::hasLiveCells).toList();
    }

    /** Each as its term and row key, in hex. */
    List<String> entries(Index index) {
        IndexSection section = new IndexSection(index);
        List<String> entries = new ArrayList<>();
        scan(
                section.section(),
                (key, value) -> entries.add(entry(section.term(key, key.length), section.rowKey(key, key.length))));
        return entries;
    }

    static String entry(byte[] term, byte[] rowKey) {
        return HexFormat.of().formatHex(term) + " " + HexFormat.of().formatHex(rowKey);
    }

    /** Read in small pages. */
    List<OutboxEntry> outbox(Feed feed, long after) {
        List<OutboxEntry> entries = new ArrayList<>();
        for (long sequence = after; ; sequence = Iterables.getLast(entries).sequence()) {
            if (!entries.addAll(shard.outbox(feed).read(sequence, 300).entries())) {
                return entries;
            }
        }
    }

    private void scan(Section section, BiConsumer<byte[], byte[]> entry) {
        try (Snapshot snapshot = store.snapshot()) {
            for (Cursor cursor = snapshot.startingWith(section.prefix()); cursor.next(); ) {
                entry.accept(cursor.key(), cursor.value());
            }
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
