package io.manto.benchmarks.client;

/** A server's ports on loopback. Cassandra has no HTTP port. */
public record Endpoint(int cqlPort, int httpPort) {}
