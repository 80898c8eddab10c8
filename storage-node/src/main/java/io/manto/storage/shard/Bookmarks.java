package io.manto.storage.shard;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Bookmark;
import io.manto.core.command.Command;
import io.manto.core.command.Outcome;
import io.manto.core.schema.Schema;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.ArrayList;
import java.util.List;

/** The sources' bookmarks. They lie under their source's id, and so are dropped with it. */
public final class Bookmarks {
    private Bookmarks() {}

    /** By partition. Any thread may ask. */
    public static List<Bookmark> in(Snapshot snapshot, int sourceId) {
        List<Bookmark> bookmarks = new ArrayList<>();
        Cursor entries = snapshot.startingWith(new Section(sourceId, Area.BOOKMARKS).prefix());
        while (entries.next()) {
            bookmarks.add(Bookmark.read(new ByteReader(entries.value())));
        }
        return bookmarks;
    }

    static Outcome place(Store store, Schema schema, Command.PlaceBookmarks command) {
        if (schema.object(command.sourceId()) == null) {
            return new Outcome.Refused("The source has been dropped");
        }
        for (Bookmark bookmark : command.bookmarks()) {
            byte[] stored = store.get(key(command.sourceId(), bookmark));
            long revision =
                    stored == null ? 0 : Bookmark.read(new ByteReader(stored)).revision();
            if (bookmark.revision() != revision + 1) {
                return new Outcome.Refused("Another instance is reading partition " + bookmark.partition());
            }
        }
        command.bookmarks().forEach(bookmark -> put(store, command.sourceId(), bookmark));
        return Outcome.APPLIED;
    }

    static void put(Store store, int sourceId, Bookmark bookmark) {
        ByteWriter value = new ByteWriter();
        Bookmark.write(value, bookmark);
        store.put(key(sourceId, bookmark), value.toArray());
    }

    private static byte[] key(int sourceId, Bookmark bookmark) {
        return new Section(sourceId, Area.BOOKMARKS)
                .newKey()
                .writeInt(bookmark.partition())
                .toArray();
    }
}
