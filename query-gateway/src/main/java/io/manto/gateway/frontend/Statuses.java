package io.manto.gateway.frontend;

import io.grpc.Status;
import io.manto.core.error.ErrorCode;

/** The gRPC and HTTP status for each {@link ErrorCode}. */
public record Statuses(Status.Code grpc, int http) {
    /** Holds the name of the error's code. */
    public static final String GRPC_TRAILER = "manto-error-code";

    public static Statuses of(ErrorCode code) {
        return switch (code) {
            case SYNTAX, INVALID, CONFIGURATION, FUNCTION_FAILURE, PROTOCOL ->
                new Statuses(Status.Code.INVALID_ARGUMENT, 400);
            case UNAUTHENTICATED -> new Statuses(Status.Code.UNAUTHENTICATED, 401);
            case UNAUTHORIZED -> new Statuses(Status.Code.PERMISSION_DENIED, 403);
            case UNPREPARED -> new Statuses(Status.Code.NOT_FOUND, 404);
            case ALREADY_EXISTS -> new Statuses(Status.Code.ALREADY_EXISTS, 409);
            case OVERLOADED -> new Statuses(Status.Code.RESOURCE_EXHAUSTED, 429);
            case READ_FAILURE, INTERNAL -> new Statuses(Status.Code.INTERNAL, 500);
            case UNAVAILABLE, SCHEMA_CHANGED -> new Statuses(Status.Code.UNAVAILABLE, 503);
            case READ_TIMEOUT, WRITE_TIMEOUT -> new Statuses(Status.Code.DEADLINE_EXCEEDED, 504);
        };
    }
}
