package io.manto.core.type;

import io.manto.core.bytes.Bytes;
import java.util.UUID;

/** The layout and order of UUIDs. A <i>tick</i> is the 100 nanoseconds in which version 1 counts from 1582. */
public final class Uuids {
    public static final long TICKS_PER_MILLISECOND = 10_000;
    /** The low half that sorts first among time UUIDs of one tick. */
    public static final long LOWEST_NODE = 0x8080808080808080L;
    /** The low half that sorts last among time UUIDs of one tick. */
    public static final long HIGHEST_NODE = 0x7F7F7F7F7F7F7F7FL;

    private static final long UNIX_EPOCH_TICKS = 0x01B21DD213814000L;
    private static final int VERSION_SHIFT = 60;

    private Uuids() {}

    public static int version(byte[] uuid) {
        return uuid[6] >> 4 & 0xF;
    }

    /** The first tick of a millisecond since 1970. */
    public static long ticksOf(long unixMillis) {
        return unixMillis * TICKS_PER_MILLISECOND + UNIX_EPOCH_TICKS;
    }

    public static byte[] timeUuid(long ticks, long node) {
        long high = ticks << 32 | (ticks >>> 16 & 0xFFFF_0000L) | 0x1000 | (ticks >>> 48 & 0x0FFF);
        return Values.ofUuid(new UUID(high, node));
    }

    public static long unixMillis(byte[] timeUuid) {
        return Math.floorDiv(ticksIn(Bytes.longAt(timeUuid, 0)) - UNIX_EPOCH_TICKS, TICKS_PER_MILLISECOND);
    }

    /** The high half, rearranged to sort as an unsigned number: by version, then by time if it has one. */
    public static long sortableHigh(long high) {
        long version = high >>> 12 & 0xF;
        long rest = version == 1 ? ticksIn(high) : high >>> 16 << 12 | (high & 0x0FFF);
        return version << VERSION_SHIFT | rest;
    }

    /** The low half, made to sort as an unsigned number. A {@code timeuuid} compares these bytes as signed. */
    public static long sortableLow(ScalarType type, long low) {
        return type == ScalarType.TIMEUUID ? low ^ LOWEST_NODE : low;
    }

    private static long ticksIn(long high) {
        return (high & 0x0FFF) << 48 | (high & 0xFFFF_0000L) << 16 | high >>> 32;
    }
}
