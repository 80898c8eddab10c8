package io.manto.storage.store;

import java.util.List;

/**
 * What merges may drop though it was never deleted. Immutable, since background threads use it. When a merge comes is
 * not defined, so the caller must behave the same whether these entries are still there or not.
 *
 * @param abandoned ranges that will never be read or written again, in any order
 * @param expiry entries that may be treated as deleted; older versions of their keys stay hidden
 */
public record Retention(List<Range> abandoned, Expiry expiry) {
    public static final Retention EVERYTHING = new Retention(List.of(), (key, keyLength, value, valueLength) -> false);

    /** The keys of {@code [start, end)}. */
    @SuppressWarnings("ArrayRecordComponent") // Ranges are never compared.
    public record Range(byte[] start, byte[] end) {}

    /** Asked about every entry of every merge, so it should decide on the first few bytes. The arrays are reused. */
    @FunctionalInterface
    public interface Expiry {
        boolean isExpired(byte[] key, int keyLength, byte[] value, int valueLength);
    }

    public Retention {
        abandoned = List.copyOf(abandoned);
    }
}
