package io.manto.benchmarks.client;

import java.io.IOException;
import java.util.Locale;

/** The ways to call a server. */
public enum Interface {
    NATIVE,
    /** The native protocol, with the values written into the text. */
    NATIVE_UNPREPARED,
    JAVA_DRIVER,
    GRPC_PIPELINE,
    GRPC_UNARY,
    REST;

    public Connection connect(Endpoint endpoint, String keyspace) throws IOException {
        return switch (this) {
            case NATIVE, NATIVE_UNPREPARED -> new NativeConnection(endpoint, keyspace, this == NATIVE);
            case JAVA_DRIVER -> new DriverConnection(endpoint, keyspace);
            case GRPC_PIPELINE, GRPC_UNARY -> new GrpcConnection(endpoint, keyspace, this == GRPC_PIPELINE);
            case REST -> new RestConnection(endpoint, keyspace);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
