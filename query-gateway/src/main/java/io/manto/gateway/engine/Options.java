package io.manto.gateway.engine;

import io.manto.core.command.Mutation;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What comes with one execution of a statement.
 *
 * @param values one for each bind marker, in order; each may be null or {@link io.manto.core.type.Values#UNSET}
 * @param pageSize the most rows wanted. Below 1, the client cannot page and gets the whole result.
 * @param timestamp the client's, for writes that name none; or {@link Mutation#NO_TIMESTAMP}
 * @param traceId if given, the execution is traced under this id
 */
public record Options(
        List<byte @Nullable []> values,
        int pageSize,
        byte @Nullable [] pagingState,
        long timestamp,
        @Nullable UUID traceId) {
    public static final int DEFAULT_PAGE_SIZE = 5000;

    public static Options of(List<byte @Nullable []> values) {
        return new Options(values, DEFAULT_PAGE_SIZE, null, Mutation.NO_TIMESTAMP, null);
    }
}
