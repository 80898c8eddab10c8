package io.manto.gateway.frontend;

/**
 * The memory that one client's unanswered requests hold, or will hold once answered. A front end reads no more from a
 * client whose backlog is full. One thread at a time may use it.
 */
public final class Backlog {
    private static final int LIMIT_BYTES = 32 << 20;
    private static final int WRITE_BYTES = 8 << 10;
    private static final int READ_BYTES = 128 << 10;

    private long bytes;

    /** Lets 4,096 small writes wait, or 256 reads, whose results may be large. */
    public static int weigh(int requestBytes, boolean returnsRows) {
        return Math.max(requestBytes, returnsRows ? READ_BYTES : WRITE_BYTES);
    }

    public void add(int weight) {
        bytes += weight;
    }

    public void remove(int weight) {
        bytes -= weight;
    }

    public boolean isFull() {
        return bytes >= LIMIT_BYTES;
    }

    public boolean isEmpty() {
        return bytes == 0;
    }
}
