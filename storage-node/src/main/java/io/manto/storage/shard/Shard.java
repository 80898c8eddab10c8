package io.manto.storage.shard;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.Command;
import io.manto.core.command.Feed;
import io.manto.core.command.LogPosition;
import io.manto.core.command.OutboxEntry;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.row.Cell;
import io.manto.core.schema.Schema;
import io.manto.storage.shard.outbox.Outbox;
import io.manto.storage.shard.outbox.OutboxReader;
import io.manto.storage.shard.outbox.Outboxes;
import io.manto.storage.shard.table.ShardClock;
import io.manto.storage.shard.table.StoredTable;
import io.manto.storage.store.Checkpoint;
import io.manto.storage.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A shard's state machine. What a record does depends on nothing but the record and the state, so replicas at one offset
 * give the same answers, and a replay repeats what was lost.
 *
 * <p>No record makes it throw: a write that cannot be applied is refused whole, and an index or view that cannot take a
 * row fails alone. An exception means that the store has failed, and the instance must not be used again.
 */
public final class Shard {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);

    /** Of the checkpoint's state, and of everything that {@code storage.layout} describes. */
    private static final int FORMAT_VERSION = 1;

    private static final long RETENTION_SECONDS = 5;

    private final Store store;
    private final ShardOptions options;
    private final ShardClock clock = new ShardClock();
    private final Outcomes outcomes = new Outcomes();
    private final Pins pins = new Pins();
    private final Outboxes outboxes;
    private final Tables tables;
    private final Writes writes;
    private final Deliveries deliveries;

    /** By the shard's clock, when the store is next told what it may drop. */
    private long retentionDueSeconds;

    private Command.@Nullable PauseBatches pause;

    /** A new shard, on an empty store. */
    public Shard(Store store, ShardOptions options) {
        this.store = store;
        this.options = options;
        this.outboxes = new Outboxes(store);
        this.tables = new Tables(store, clock, outboxes, options);
        this.writes = new Writes(tables, clock);
        this.deliveries = new Deliveries(store, clock, tables, writes);
    }

    /** The shard at the store's checkpoint. {@code schema} is of the {@link #schemaVersion} of its {@code state}. */
    public static Shard restore(Store store, ShardOptions options, byte[] state, Schema schema) {
        Shard shard = new Shard(store, options);
        ByteReader in = new ByteReader(state, 1 + Long.BYTES);
        shard.clock.restore(in);
        shard.pins.restore(in);
        for (Outbox outbox : shard.outboxes.all()) {
            outbox.restore(in);
            outbox.publish();
        }
        shard.tables.open(schema);
        store.retain(Garbage.retention(shard.tables, shard.outboxes));
        return shard;
    }

    /** The schema version of a checkpoint's state. It refuses the state of another format. */
    public static long schemaVersion(byte[] state) {
        if (state[0] != FORMAT_VERSION) {
            throw ErrorCode.READ_FAILURE.exception(
                    "its data is in format %d, and this release reads format %d", state[0], FORMAT_VERSION);
        }
        return Bytes.longAt(state, 1);
    }

    /** Moves to the schema version of the next record, if that is later than the shard's. */
    public void adopt(Schema schema) {
        if (schema.version() > tables.schema().version()) {
            tables.adopt(schema);
            retentionDueSeconds = 0;
        }
    }

    /** Moves the clock, expires what is then due, and applies the record's commands in order. */
    public void apply(long offset, long timeMicros, List<Command> commands) {
        long previousSecond = clock.seconds();
        clock.advanceTo(timeMicros);
        if (clock.seconds() > previousSecond) {
            tables.all().forEach(StoredTable::expireDue);
        }
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command instanceof Command.Write write) {
                write(offset, i, write);
            } else if (command instanceof Command.Deliver delivery) {
                deliveries.receive(delivery);
            } else if (command instanceof Command.Build build) {
                tables.stepBuild(build.storageId());
            } else if (command instanceof Command.PlaceBookmarks place) {
                outcomes.remember(new LogPosition(offset, i), Bookmarks.place(store, tables.schema(), place));
            } else if (command instanceof Command.Trim trim) {
                outboxes.of(trim.feed()).trim(trim.sequence());
                retentionDueSeconds = 0;
            } else if (command instanceof Command.Pin pin) {
                pins.apply(pin, offset, clock.seconds());
            } else if (command instanceof Command.PauseBatches latest) {
                pause = latest;
            }
        }
    }

    private void write(long offset, int index, Command.Write write) {
        boolean awaited = write.hasOutcome();
        Outcome outcome = writes.apply(write.mutations(), write.conditions(), awaited);
        if (outcome instanceof Outcome.Applied && !write.forwarded().isEmpty()) {
            Outbox batches = outboxes.of(Feed.BATCHES);
            batches.append(new OutboxEntry.BatchParts(
                    batches.nextSequence(), tables.schema().version(), write.forwarded()));
        }
        if (awaited) {
            outcomes.remember(new LogPosition(offset, index), outcome);
        } else if (outcome instanceof Outcome.Refused refused) {
            LOG.error("Skipped command {} of the record at offset {}: {}", index, offset, refused.reason());
        }
    }

    /** Shows readers all that has been applied, and marks it as a state to restart from, given the last record. */
    public void checkpoint(String topicId, long offset, long recordChecksum) {
        ByteWriter state = new ByteWriter()
                .writeByte(FORMAT_VERSION)
                .writeLong(tables.schema().version());
        clock.save(state);
        pins.save(state);
        outboxes.all().forEach(outbox -> outbox.save(state));
        if (clock.seconds() >= retentionDueSeconds) {
            store.retain(Garbage.retention(tables, outboxes));
            retentionDueSeconds = clock.seconds() + RETENTION_SECONDS;
        }
        store.checkpoint(new Checkpoint(topicId, offset, recordChecksum, state.toArray()));
        outboxes.all().forEach(Outbox::publish);
    }

    /** The latest that has been applied since the last call, if any. */
    public Command.@Nullable PauseBatches takePause() {
        Command.PauseBatches latest = pause;
        pause = null;
        return latest;
    }

    /** For a snapshot of the store that is taken before the next record. */
    public ShardBackup backup() {
        return new ShardBackup(tables, outboxes, clock, options);
    }

    /** Nothing expires before this second. */
    public long nextExpirySeconds() {
        long next = Cell.NEVER;
        for (StoredTable table : tables.all()) {
            next = Math.min(next, table.nextExpirySeconds());
        }
        return next;
    }

    /** Any thread may ask. It is at least as new as any snapshot taken before the call. */
    public Holdings holdings() {
        return tables.holdings();
    }

    /** Any thread may ask. */
    public OutboxReader outbox(Feed feed) {
        return outboxes.of(feed);
    }

    /** Any thread may ask. */
    public Pins pins() {
        return pins;
    }

    /** Any thread may ask. Null if the command has none, or was applied too long ago. */
    public @Nullable Outcome outcome(LogPosition position) {
        return outcomes.find(position);
    }
}
