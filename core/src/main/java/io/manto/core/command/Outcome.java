package io.manto.core.command;

import io.manto.core.row.Row;
import java.util.List;

/** What came of a write that depends on stored state. */
public sealed interface Outcome {
    Outcome APPLIED = new Applied();

    record Applied() implements Outcome {}

    /** A condition did not hold. These are the live rows that the conditions name, in order, with their static cells. */
    record NotApplied(List<Row> rows) implements Outcome {}

    /** Nothing was written, for a reason that makes the statement invalid. */
    record Refused(String reason) implements Outcome {}
}
