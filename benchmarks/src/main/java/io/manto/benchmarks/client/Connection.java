package io.manto.benchmarks.client;

import java.io.IOException;

/** Several requests in flight, each in a numbered slot. Values are longs, ints and strings. */
public interface Connection extends AutoCloseable {
    /** The number by which {@link #send} names the statement. */
    int prepare(String cql) throws IOException;

    void send(int slot, int statement, Object[] values) throws IOException;

    /** Waits for the next reply, and throws if it is an error. */
    Reply receive() throws IOException;

    @Override
    void close() throws IOException;

    /** The first column of each row, which is a bigint, or a boolean as 0 or 1. */
    record Reply(int slot, long[] firstColumn) {}
}
