package io.manto.storage.shard;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.DerivedWriteCodec;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.command.Parcel;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.shard.table.ShardClock;
import io.manto.storage.shard.view.StoredView;
import io.manto.storage.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The receiving end of delivery: it applies each derived write once, however often it is sent. */
final class Deliveries {
    private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);

    private final Store store;
    private final ShardClock clock;
    private final Tables tables;
    private final Writes writes;
    private final RestoredMarks restoredMarks;
    private final Restoration restoration;
    private final Map<String, InboundStream> streams = new HashMap<>();

    Deliveries(Store store, ShardClock clock, Tables tables, Writes writes) {
        this.store = store;
        this.clock = clock;
        this.tables = tables;
        this.writes = writes;
        this.restoredMarks = new RestoredMarks(store);
        this.restoration = new Restoration(store, clock, tables, restoredMarks);
    }

    void receive(Command.Deliver delivery) {
        InboundStream stream = streams.computeIfAbsent(delivery.stream(), name -> new InboundStream(store, name));
        for (Parcel parcel : delivery.parcels()) {
            if (!stream.accept(parcel)) {
                continue;
            }
            if (parcel.write() instanceof DerivedWrite.Fragment fragment) {
                decode(delivery.stream(), stream.assemble(fragment))
                        .ifPresent(whole -> apply(delivery.stream(), parcel.sequence(), whole));
            } else {
                apply(delivery.stream(), parcel.sequence(), parcel.write());
            }
        }
        stream.save();
    }

    private static Optional<DerivedWrite> decode(String stream, byte @Nullable [] whole) {
        try {
            return whole == null ? Optional.empty() : Optional.of(DerivedWriteCodec.read(new ByteReader(whole)));
        } catch (RuntimeException e) {
            LOG.error("Skipped fragments of the stream {} that do not make a write", stream, e);
            return Optional.empty();
        }
    }

    private void apply(String stream, long sequence, DerivedWrite write) {
        if (write instanceof DerivedWrite.PutRow put) {
            toView(put.storageId(), view -> view.put(put.row(), put.added()));
        } else if (write instanceof DerivedWrite.DeleteRow delete) {
            toView(delete.storageId(), view -> view.delete(delete.rowKey()));
        } else if (write instanceof DerivedWrite.Contribution contribution) {
            toView(contribution.storageId(), view -> view.contribute(contribution, clock.micros()));
        } else if (write instanceof DerivedWrite.IndexEntry entry) {
            toGlobalIndex(entry);
        } else if (write instanceof DerivedWrite.Failure failure) {
            tables.derivation(failure.storageId()).ifPresent(derivation -> derivation.fail(failure.reason()));
        } else if (write instanceof DerivedWrite.Built built) {
            tables.derivation(built.storageId()).ifPresent(derivation -> derivation.hearBuilt(built.senders()));
        } else if (write instanceof DerivedWrite.Mutations forwarded) {
            toTables(forwarded.mutations());
        } else if (write instanceof DerivedWrite.Ingested ingested
                && tables.schema().object(ingested.sourceId()) != null) {
            toTables(restoredMarks.unseen(stream, sequence, ingested));
        } else if (write instanceof DerivedWrite.Restored restored) {
            restoration.apply(restored.entry());
        }
    }

    private void toTables(List<Mutation> mutations) {
        if (writes.apply(mutations, List.of(), false) instanceof Outcome.Refused refused) {
            LOG.warn("Skipped a delivered write: {}", refused.reason());
        }
    }

    private void toView(int storageId, Consumer<StoredView> write) {
        StoredView view = tables.view(storageId);
        if (view != null) {
            write.accept(view);
        }
    }

    private void toGlobalIndex(DerivedWrite.IndexEntry entry) {
        IndexSection entries = tables.globalIndex(entry.storageId());
        if (entries != null && entry.present()) {
            // The service sends differences and the marks drop repeats, so the entry is absent.
            store.insert(entries.entry(entry.term(), entry.rowKey()), Bytes.EMPTY);
        } else if (entries != null) {
            store.delete(entries.entry(entry.term(), entry.rowKey()));
        }
    }
}
