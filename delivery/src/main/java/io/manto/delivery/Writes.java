package io.manto.delivery;

import io.manto.core.command.DerivedWrite;

/** Takes the writes of one item, in order. */
public interface Writes {
    void send(int shard, DerivedWrite write);
}
