package io.manto.log.kafka;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.error.ErrorCode;
import io.manto.core.key.ShardMap;
import java.util.Arrays;
import java.util.UUID;

/**
 * What is fixed when a database is made. The first record of the layout topic holds it, so of several processes that
 * start together, one decides.
 *
 * @param embedded it lives in one process's broker, and no other process may write to it
 */
record Layout(UUID commandsTopicId, UUID schemaTopicId, boolean embedded, ShardMap shardMap) {
    private static final int FORMAT = 1;

    static Layout decode(byte[] payload) {
        try {
            ByteReader in = new ByteReader(payload);
            if (in.readByte() == FORMAT) {
                return new Layout(in.readUuid(), in.readUuid(), in.readBoolean(), readShardMap(in));
            }
        } catch (IndexOutOfBoundsException e) {
            throw ErrorCode.CONFIGURATION.exception("The topic %s was not written by Manto", Topics.LAYOUT);
        }
        throw ErrorCode.CONFIGURATION.exception(
                "The topic %s was not written by this version of Manto, which reads format %d", Topics.LAYOUT, FORMAT);
    }

    byte[] encode() {
        ByteWriter out = new ByteWriter().writeByte(FORMAT);
        out.writeUuid(commandsTopicId);
        out.writeUuid(schemaTopicId);
        out.writeBoolean(embedded).writeVarint(shardMap.count());
        for (int shard = 0; shard < shardMap.count(); shard++) {
            out.writeLong(shardMap.firstToken(shard));
        }
        return out.toArray();
    }

    private static ShardMap readShardMap(ByteReader in) {
        long[] firstTokens = new long[in.readCount()];
        Arrays.setAll(firstTokens, shard -> in.readLong());
        return new ShardMap(firstTokens);
    }
}
