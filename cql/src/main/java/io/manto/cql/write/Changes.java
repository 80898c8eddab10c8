package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.Condition;
import io.manto.core.command.Mutation;
import io.manto.core.error.Limits;
import io.manto.core.key.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one execution's mutations and conditions, and stops it as soon as they are too large. */
final class Changes {
    private final boolean logged;
    private final @Nullable ConditionReport report;
    private final long defaultTimestamp;
    private final int maxBytes;
    private final List<Mutation> mutations = new ArrayList<>(1);
    private List<Condition> conditions = List.of();
    private byte @Nullable [] partition;
    private long size;

    Changes(boolean logged, @Nullable ConditionReport report, long defaultTimestamp) {
        this(logged, report, defaultTimestamp, Limits.COMMAND_BYTES);
    }

    Changes(boolean logged, @Nullable ConditionReport report, long defaultTimestamp, int maxBytes) {
        this.maxBytes = maxBytes;
        this.logged = logged;
        this.report = report;
        this.defaultTimestamp = report == null ? defaultTimestamp : Mutation.NO_TIMESTAMP;
    }

    /** For the statements that name no timestamp. */
    long defaultTimestamp() {
        return defaultTimestamp;
    }

    /** Notes a key that a statement names, even if it writes nothing there. Conditions allow only one partition. */
    void visit(byte[] key) {
        if (report == null) {
            return;
        }
        if (partition == null) {
            partition = Arrays.copyOf(key, RowKey.partitionEnd(key, 0));
        } else if (!Bytes.startsWith(key, partition)) {
            throw INVALID.exception("Batch with conditions cannot span multiple partitions");
        }
    }

    void add(Mutation mutation, long bytes) {
        mutations.add(mutation);
        grow(bytes);
    }

    void add(Condition condition, long bytes) {
        if (conditions.isEmpty()) {
            conditions = new ArrayList<>();
        }
        conditions.add(condition);
        grow(bytes + condition.key().bytes().length);
    }

    BoundWrite finish() {
        if (!conditions.isEmpty()) {
            checkOneKindForEachRow();
        }
        return new BoundWrite(mutations, conditions, logged, report);
    }

    private void grow(long bytes) {
        size += bytes;
        if (size > maxBytes) {
            throw INVALID.exception(
                    "Mutation of %d bytes or more is too large for the maximum size of %d", size, maxBytes);
        }
    }

    private void checkOneKindForEachRow() {
        Map<RowKey, Clause> clauses = new HashMap<>();
        for (Condition condition : conditions) {
            Clause clause = Clause.of(condition);
            Clause other = clauses.put(condition.key(), clause);
            if (other != null && other != clause) {
                boolean inOrder = other.compareTo(clause) < 0;
                throw INVALID.exception(
                        "Cannot mix %s and %s%s for the same row",
                        (inOrder ? other : clause).text,
                        (inOrder ? clause : other).text,
                        other == Clause.COLUMNS || clause == Clause.COLUMNS ? "" : " conditions");
            }
        }
    }

    private enum Clause {
        COLUMNS("IF conditions"),
        EXISTS("IF EXISTS"),
        NOT_EXISTS("IF NOT EXISTS");

        private final String text;

        Clause(String text) {
            this.text = text;
        }

        static Clause of(Condition condition) {
            if (condition instanceof Condition.Exists exists) {
                return exists.expected() ? EXISTS : NOT_EXISTS;
            }
            return COLUMNS;
        }
    }
}
