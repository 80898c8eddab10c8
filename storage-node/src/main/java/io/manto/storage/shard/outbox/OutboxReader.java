package io.manto.storage.shard.outbox;

import io.manto.core.service.OutboxPage;

/** What any thread may ask of an outbox. */
public interface OutboxReader {
    /** The sequence of the last entry that can be read. */
    long end();

    /** Whether a service that has come as far as {@code sequence} would read entries, or a later trim point. */
    boolean hasNewsAfter(long sequence);

    /** How many entries no service has come past. */
    long backlog();

    /** An estimate, from the size of the latest entries. */
    long backlogBytes();

    /** No entry that can be read, and touches this footprint of a view or global index, has a higher sequence. */
    long frontier(int storageId, int footprint);

    /** See {@code StorageService.outbox}; this does not wait. */
    OutboxPage read(long sequence, int maxBytes);
}
