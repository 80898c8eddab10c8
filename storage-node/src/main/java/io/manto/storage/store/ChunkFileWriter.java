package io.manto.storage.store;

import static org.lmdbjava.EnvFlags.MDB_NOLOCK;
import static org.lmdbjava.EnvFlags.MDB_NOSUBDIR;
import static org.lmdbjava.EnvFlags.MDB_NOSYNC;
import static org.lmdbjava.PutFlags.MDB_APPEND;

import io.manto.core.bytes.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.lmdbjava.Dbi;
import org.lmdbjava.Env;
import org.lmdbjava.Txn;

/** Writes a {@link ChunkFile}. LMDB ties a write transaction to its thread, so one thread must do it all. */
final class ChunkFileWriter implements AutoCloseable {
    /** Address space only: the file is as long as what it holds. */
    private static final long MAP_BYTES = 1L << 40;
    /** LMDB holds a transaction's pages in memory. */
    private static final int COMMIT_BYTES = 2 << 20;
    /** One sync at the end of a large file would hold up flushes, and the log's own syncs. */
    private static final int COMMITS_PER_SYNC = 16;

    private final Path path;
    private final boolean fsync;
    private final Env<ByteBuffer> environment;
    private final Dbi<ByteBuffer> database;
    private final ByteBuffer key = ByteBuffer.allocateDirect(Integer.BYTES);
    private final ByteWriter checksums = new ByteWriter();
    private Txn<ByteBuffer> transaction;
    private int chunks;
    private long uncommittedBytes;
    private int commits;

    ChunkFileWriter(Path path, boolean fsync) {
        this.path = path;
        this.fsync = fsync;
        environment = Env.create().setMapSize(MAP_BYTES).open(path.toFile(), MDB_NOSUBDIR, MDB_NOLOCK, MDB_NOSYNC);
        database = environment.openDbi((String) null);
        transaction = environment.txnWrite();
    }

    /** Returns the chunk's ordinal. */
    int append(ByteWriter chunk) {
        checksums.writeInt(put(chunk));
        uncommittedBytes += chunk.size();
        if (uncommittedBytes >= COMMIT_BYTES) {
            commit(++commits % COMMITS_PER_SYNC == 0);
            transaction = environment.txnWrite();
        }
        return chunks - 1;
    }

    Seal finish() throws IOException {
        int tableChecksum = put(checksums);
        commit(true);
        return Seal.of(path, environment.stat().pageSize, tableChecksum);
    }

    private int put(ByteWriter chunk) {
        database.reserve(transaction, key.putInt(0, chunks++), chunk.size(), MDB_APPEND)
                .put(0, chunk.buffer(), 0, chunk.size());
        return Seal.checksum(ByteBuffer.wrap(chunk.buffer(), 0, chunk.size()));
    }

    private void commit(boolean sync) {
        transaction.commit();
        transaction.close();
        uncommittedBytes = 0;
        if (sync && fsync) {
            environment.sync(true);
        }
    }

    @Override
    public void close() {
        transaction.close();
        environment.close();
    }
}
