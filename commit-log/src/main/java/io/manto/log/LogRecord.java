package io.manto.log;

/** Every reader gets the same append time, which is the broker's. */
public record LogRecord(long offset, long appendTimeMillis, byte[] payload) {}
