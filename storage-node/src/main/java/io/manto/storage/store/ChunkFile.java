package io.manto.storage.store;

import static org.lmdbjava.EnvFlags.MDB_NOLOCK;
import static org.lmdbjava.EnvFlags.MDB_NOSUBDIR;
import static org.lmdbjava.EnvFlags.MDB_RDONLY_ENV;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.lmdbjava.Env;
import org.lmdbjava.LmdbException;
import org.lmdbjava.Txn;

/**
 * An immutable LMDB file of checksummed chunks, keyed by ordinal. Nothing in it ever moves, so the chunks' places in the
 * map are looked up once, and reads make no native call.
 */
final class ChunkFile implements AutoCloseable {
    private final Path path;
    private final Env<ByteBuffer> environment;
    private final List<ByteBuffer> chunks = new ArrayList<>();
    private final ByteBuffer checksums;

    private ChunkFile(Path path, Env<ByteBuffer> environment) {
        this.path = path;
        this.environment = environment;
        var database = environment.openDbi((String) null);
        try (Txn<ByteBuffer> transaction = environment.txnRead();
                var cursor = database.openCursor(transaction)) {
            while (cursor.next()) {
                chunks.add(cursor.val().slice());
            }
        }
        checksums = chunks.remove(chunks.size() - 1);
    }

    static ChunkFile open(Path path, Seal seal) {
        try {
            seal.checkTree(path);
            ChunkFile file = new ChunkFile(
                    path,
                    Env.create()
                            .setMapSize(seal.fileBytes())
                            .open(path.toFile(), MDB_NOSUBDIR, MDB_NOLOCK, MDB_RDONLY_ENV));
            if (Seal.checksum(file.checksums) != seal.tableChecksum()) {
                file.close();
                throw StoreException.damaged(path, "its table of checksums fails its own");
            }
            return file;
        } catch (NoSuchFileException e) {
            throw StoreException.damaged(path, "it is missing");
        } catch (IOException | LmdbException e) {
            throw StoreException.cannot("open", path, e);
        }
    }

    int size() {
        return chunks.size();
    }

    /** Checks the chunk on every call. The buffer is shared, so read it by index only, and never after a close. */
    ByteBuffer read(int ordinal) {
        ByteBuffer chunk = chunks.get(ordinal);
        if (Seal.checksum(chunk) != checksums.getInt(ordinal * Integer.BYTES)) {
            throw StoreException.damaged(path, "chunk " + ordinal + " fails its checksum");
        }
        return chunk;
    }

    @Override
    public void close() {
        environment.close();
    }
}
