package io.manto.core.service;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.BackupEntry;
import io.manto.core.command.BackupEntryCodec;
import io.manto.core.command.OutboxCodec;
import io.manto.core.command.OutboxEntry;
import java.util.List;
import java.util.Map;

/**
 * What a backup needs of a shard besides its tables.
 *
 * @param entries go into the backup as they are
 * @param received by stream, the last sequence whose write the shard has applied whole
 * @param batchesTrimmed the shard's logged batches up to and with this sequence are known to be delivered
 * @param batches the others
 */
public record Bookkeeping(
        List<BackupEntry> entries, Map<String, Long> received, long batchesTrimmed, List<OutboxEntry> batches) {
    public static Bookkeeping read(ByteReader in) {
        return new Bookkeeping(
                in.readList(BackupEntryCodec::read),
                in.readMap(ByteReader::readLong),
                in.readLong(),
                in.readList(OutboxCodec::read));
    }

    public static void write(ByteWriter out, Bookkeeping books) {
        out.writeList(books.entries, BackupEntryCodec::write).writeMap(books.received, ByteWriter::writeLong);
        out.writeLong(books.batchesTrimmed).writeList(books.batches, OutboxCodec::write);
    }
}
