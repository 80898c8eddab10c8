package io.manto.core.command;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a service delivers to a shard. One for a storage id that has been retired is dropped. */
public sealed interface DerivedWrite {
    /**
     * Sets a view's row, whatever its timestamps. It never expires by itself.
     *
     * @param added whether its key is new to the view
     */
    record PutRow(int storageId, Row row, boolean added) implements DerivedWrite {}

    record DeleteRow(int storageId, byte[] rowKey) implements DerivedWrite {}

    /** Adds or removes a global index's entry. */
    record IndexEntry(int storageId, byte[] term, byte[] rowKey, boolean present) implements DerivedWrite {}

    /**
     * A base row joins or leaves a group of an aggregate view.
     *
     * @param values the argument of each of the view's aggregates; null for a null and for {@code count(*)}
     */
    record Contribution(int storageId, RowKey group, boolean joins, List<byte @Nullable []> values)
            implements DerivedWrite {}

    /** Ordinary writes, from a logged batch. */
    record Mutations(List<Mutation> mutations) implements DerivedWrite {}

    /** Ordinary writes, from a source. They do nothing once it has been dropped. */
    record Ingested(int sourceId, List<Mutation> mutations) implements DerivedWrite {}

    /** An entry of a backup that is being restored. */
    record Restored(BackupEntry entry) implements DerivedWrite {}

    /** Another write in its stored form, which is far smaller to hold. A shard reads it as that other write. */
    record Encoded(byte[] bytes) implements DerivedWrite {
        public static Encoded of(DerivedWrite write) {
            ByteWriter out = new ByteWriter(256);
            DerivedWriteCodec.write(out, write);
            return new Encoded(out.toArray());
        }
    }

    /** A piece of an encoded write that is too large for one record. The last piece applies the whole. */
    record Fragment(byte[] bytes, boolean last) implements DerivedWrite {}

    /** The sender, one of {@code senders} shards, has delivered all that its build found. Every shard is told. */
    record Built(int storageId, int senders) implements DerivedWrite {}

    /** The view or index cannot hold what it should. Every shard is told, and refuses to read it from then on. */
    record Failure(int storageId, String reason) implements DerivedWrite {}
}
