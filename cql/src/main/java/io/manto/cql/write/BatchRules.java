package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.Limits;
import io.manto.cql.syntax.Statement.Batch;
import io.manto.cql.syntax.Using;
import java.util.List;

/** Which statements may share a batch. */
final class BatchRules {
    private BatchRules() {}

    static void checkCount(int statements) {
        if (statements > Limits.BATCH_STATEMENTS) {
            throw INVALID.exception(
                    "Batch too large: %d statements is over the limit of %d", statements, Limits.BATCH_STATEMENTS);
        }
    }

    static void check(Batch.Kind kind, Using using, List<TableWrite> writes) {
        if (using.ttl() != null) {
            throw INVALID.exception("Global TTL on the BATCH statement is not supported.");
        }
        if (using.timestamp() != null) {
            checkTimestamp(kind, writes);
        }
        check(kind, writes);
    }

    static void check(Batch.Kind kind, List<TableWrite> writes) {
        int counters = 0;
        boolean conditional = false;
        boolean oneTable = true;
        for (TableWrite write : writes) {
            counters += write.counter() ? 1 : 0;
            conditional |= write.isConditional();
            oneTable &= write.table().id() == writes.get(0).table().id();
        }
        if (kind == Batch.Kind.COUNTER && counters < writes.size()) {
            throw INVALID.exception("Cannot include non-counter statement in a counter batch");
        }
        if (counters > 0 && counters < writes.size()) {
            throw INVALID.exception("Counter and non-counter mutations cannot exist in the same batch");
        }
        if (kind == Batch.Kind.LOGGED && counters > 0) {
            throw INVALID.exception("Cannot include a counter statement in a logged batch");
        }
        if (conditional) {
            if (!oneTable) {
                throw INVALID.exception("Batch with conditions cannot span multiple tables");
            }
            writes.forEach(write -> write.change().checkForConditions());
        }
    }

    private static void checkTimestamp(Batch.Kind kind, List<TableWrite> writes) {
        if (writes.stream().anyMatch(TableWrite::isConditional)) {
            throw INVALID.exception("Cannot provide custom timestamp for conditional BATCH");
        }
        if (kind == Batch.Kind.COUNTER) {
            throw INVALID.exception("Cannot provide custom timestamp for counter BATCH");
        }
        if (writes.stream().anyMatch(write -> write.attributes().timestamp() != null)) {
            throw INVALID.exception("Timestamp must be set either on BATCH or individual statements");
        }
        if (writes.stream().anyMatch(TableWrite::counter)) {
            throw INVALID.exception("Cannot provide custom timestamp for a BATCH containing counters");
        }
    }
}
