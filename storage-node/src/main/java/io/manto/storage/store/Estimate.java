package io.manto.storage.store;

/** The approximate size of a range of keys. */
public record Estimate(long entries, long bytes) {
    static final Estimate NOTHING = new Estimate(0, 0);

    public Estimate plus(Estimate other) {
        return new Estimate(entries + other.entries, bytes + other.bytes);
    }
}
