package io.manto.gateway.frontend;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Mutation;
import io.manto.core.type.Uuids;
import io.manto.core.type.Values;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rules for the parts of a request that several protocols have. */
public final class Requests {
    private Requests() {}

    /** Over gRPC and REST, a result is paged whenever it can be. */
    public static int pageSize(Prepared statement, int requested) {
        if (requested < 0) {
            throw INVALID.exception("page_size must not be negative, but is %d", requested);
        }
        if (!statement.isPageable()) {
            return 0;
        }
        return requested == 0 ? Options.DEFAULT_PAGE_SIZE : requested;
    }

    public static long timestamp(long requested) {
        if (requested == Mutation.NO_TIMESTAMP) {
            throw INVALID.exception("Out of bound timestamp, must be above %d", requested);
        }
        return requested;
    }

    /** Drivers expect a time UUID. */
    public static @Nullable UUID traceId(boolean wanted) {
        if (!wanted) {
            return null;
        }
        long node = UUID.randomUUID().getLeastSignificantBits();
        return Values.toUuid(Uuids.timeUuid(Uuids.ticksOf(System.currentTimeMillis()), node));
    }
}
