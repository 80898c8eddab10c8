package io.manto.gateway.read;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.RowKey;
import org.jspecify.annotations.Nullable;

/** Counts what the current partition has given, for PER PARTITION LIMIT and DISTINCT. */
final class PartitionQuota {
    private final int limit;
    private byte @Nullable [] partition;
    private int given;

    PartitionQuota(int limit, byte @Nullable [] partition, int given) {
        this.limit = limit;
        this.partition = partition;
        this.given = given;
    }

    /** Counts the row, unless its partition has given all that it may. */
    boolean admit(RowKey key) {
        if (limit == Integer.MAX_VALUE) {
            return true;
        }
        if (givenOf(key.bytes()) == 0) {
            partition = key.partitionPrefix();
            given = 0;
        }
        if (given >= limit) {
            return false;
        }
        given++;
        return true;
    }

    int givenOf(byte @Nullable [] key) {
        return key != null && partition != null && Bytes.startsWith(key, partition) ? given : 0;
    }

    byte @Nullable [] partition() {
        return partition;
    }

    int given() {
        return given;
    }
}
