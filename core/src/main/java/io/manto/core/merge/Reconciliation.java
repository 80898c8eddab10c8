package io.manto.core.merge;

import io.manto.core.row.Cell;
import io.manto.core.type.Values;
import java.util.Arrays;

/** Which of two versions of a cell stands. The answer does not depend on the order in which they were written. */
final class Reconciliation {
    private Reconciliation() {}

    /** The later one. On a tie: a tombstone, then the one that expires, then the later deadline, then the greater value. */
    static Cell ofValues(Cell left, Cell right) {
        int order = Long.compare(left.timestamp(), right.timestamp());
        if (order == 0) {
            order = Boolean.compare(!left.isLive(), !right.isLive());
        }
        if (order == 0) {
            order = Boolean.compare(left.deadline() != Cell.NEVER, right.deadline() != Cell.NEVER);
        }
        if (order == 0) {
            order = Long.compare(left.deadline(), right.deadline());
        }
        if (order == 0) {
            order = Arrays.compareUnsigned(left.value(), right.value());
        }
        return order >= 0 ? left : right;
    }

    /** The sum. A counter that was deleted by name stays deleted, whatever the timestamps. */
    static Cell ofCounters(Cell left, Cell right) {
        byte[] leftValue = left.value();
        byte[] rightValue = right.value();
        if (leftValue == null) {
            return rightValue == null ? ofValues(left, right) : left;
        }
        if (rightValue == null) {
            return right;
        }
        return Cell.of(
                left.columnId(),
                Values.ofLong(Values.toLong(leftValue) + Values.toLong(rightValue)),
                Math.max(left.timestamp(), right.timestamp()));
    }
}
