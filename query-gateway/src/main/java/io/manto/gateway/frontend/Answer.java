package io.manto.gateway.frontend;

import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A result apart from its warnings, with the id of its trace if it has one. */
public record Answer(
        Result result, List<String> warnings, @Nullable UUID traceId) {
    public static Answer of(Result result, Options options) {
        return result instanceof Result.Warned warned
                ? new Answer(warned.result(), warned.warnings(), options.traceId())
                : new Answer(result, List.of(), options.traceId());
    }
}
