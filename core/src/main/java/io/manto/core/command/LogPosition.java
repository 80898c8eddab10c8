package io.manto.core.command;

/** A command's place in its shard's log: the record, and which of the record's commands. */
public record LogPosition(long offset, int index) {}
