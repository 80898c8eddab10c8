package io.manto.core.command;

/**
 * A shard has one outbox for each service that reads from it, and (shard, feed) is a stream. A target thus keeps three
 * marks for each shard, however many views and indexes there are.
 */
public enum Feed {
    VIEWS,
    INDEXES,
    BATCHES
}
