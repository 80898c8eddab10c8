package io.manto.gateway.engine;

/** The ways in which a client reaches the engine. */
public enum FrontEnd {
    NATIVE,
    GRPC,
    REST
}
