package io.manto.cluster.transport;

import org.jspecify.annotations.Nullable;

/** One thing that a process can ask of another. The name goes on the wire. */
public record Method<Q, A extends @Nullable Object>(String name, Codec<Q> request, Codec<A> answer) {
    static final Method<Empty, @Nullable Void> PING = new Method<>("ping", Empty.CODEC, Codec.NOTHING);
}
