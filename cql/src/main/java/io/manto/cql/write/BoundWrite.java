package io.manto.cql.write;

import io.manto.core.command.Condition;
import io.manto.core.command.Mutation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write that is ready for the log.
 *
 * @param mutations may be none, even when there are conditions
 * @param conditions if there are any, they and all the mutations are on one partition
 * @param logged whether it is a logged batch
 * @param report what the client is told of the conditions; null if there are none
 */
public record BoundWrite(
        List<Mutation> mutations,
        List<Condition> conditions,
        boolean logged,
        @Nullable ConditionReport report) {}
