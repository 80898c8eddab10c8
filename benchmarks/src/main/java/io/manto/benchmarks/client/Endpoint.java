package io.manto.benchmarks.client;

/** A server's ports on loopback. Cassandra has only the first. */
public record Endpoint(int cqlPort, int httpPort, int kafkaPort) {}
