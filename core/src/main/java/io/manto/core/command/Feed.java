package io.manto.core.command;

import java.util.Locale;

/**
 * A shard has one outbox for each service that reads from it, and (shard, feed) is a stream. A target thus keeps three
 * marks for each shard, however many views and indexes there are.
 */
public enum Feed {
    VIEWS,
    INDEXES,
    BATCHES;

    /** The name under which the targets keep their marks of this feed of a shard. It is stored. */
    public String stream(int shard) {
        return name().toLowerCase(Locale.ROOT) + '/' + shard;
    }
}
