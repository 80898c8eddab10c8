package io.manto.storage.shard;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.BackupEntry.SourceMark;
import io.manto.core.command.BackupEntryCodec;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Mutation;
import io.manto.core.schema.Source;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The marks that came with a backup. A source goes on from its bookmark, which some of the old shards had passed, each by
 * its own amount. So what the restored rows already show is told by token.
 */
final class RestoredMarks {
    private final Store store;
    private final Map<String, List<SourceMark>> byStream = new HashMap<>();

    RestoredMarks(Store store) {
        this.store = store;
    }

    static List<SourceMark> in(Snapshot snapshot, int sourceId) {
        List<SourceMark> marks = new ArrayList<>();
        Cursor entries = snapshot.startingWith(new Section(sourceId, Area.RESTORED_MARKS).prefix());
        while (entries.next()) {
            marks.add((SourceMark) BackupEntryCodec.read(new ByteReader(entries.value())));
        }
        return marks;
    }

    void add(SourceMark mark) {
        ByteWriter value = new ByteWriter();
        BackupEntryCodec.write(value, mark);
        store.put(new Section(mark.sourceId(), Area.RESTORED_MARKS).key(value.toArray()), value.toArray());
        byStream.clear();
    }

    /** Those of the item's mutations that the restored rows do not show. */
    List<Mutation> unseen(String stream, long sequence, DerivedWrite.Ingested item) {
        List<SourceMark> marks = byStream.computeIfAbsent(stream, name -> load(item.sourceId(), name));
        List<Mutation> unseen = item.mutations();
        for (int i = 0; i < marks.size(); i++) {
            SourceMark mark = marks.get(i);
            if (sequence <= mark.sequence()) {
                unseen = unseen.stream()
                        .filter(mutation -> !mark.covers(mutation.token(), sequence))
                        .toList();
            }
        }
        return unseen;
    }

    private List<SourceMark> load(int sourceId, String stream) {
        try (Snapshot draft = store.draft()) {
            return in(draft, sourceId).stream()
                    .filter(mark -> stream.equals(Source.streamPrefix(sourceId) + mark.stream()))
                    .toList();
        }
    }
}
