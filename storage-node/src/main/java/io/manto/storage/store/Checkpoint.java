package io.manto.storage.store;

/**
 * A place in the log between two records. The store keeps it with the data and does not interpret it.
 *
 * @param topicId the identity of the log
 * @param offset the last record applied
 * @param recordChecksum that record's checksum
 * @param state anything small that the caller needs after a restart
 */
@SuppressWarnings("ArrayRecordComponent") // Checkpoints are never compared.
public record Checkpoint(String topicId, long offset, long recordChecksum, byte[] state) {}
