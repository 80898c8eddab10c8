package io.manto.cluster.transport;

/** The request of a method that needs only its subject. */
public enum Empty {
    REQUEST;

    public static final Codec<Empty> CODEC = new Codec<>((out, empty) -> {}, in -> REQUEST);
}
