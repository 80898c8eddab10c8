package io.manto.ingest.source.format;

import io.manto.core.command.Mutation;
import java.util.List;

/** What a record does to its table. */
public sealed interface Effect {
    record Write(List<Mutation> mutations) implements Effect {}

    record Truncate() implements Effect {}
}
