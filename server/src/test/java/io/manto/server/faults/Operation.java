package io.manto.server.faults;

import java.util.List;

/**
 * One request as its client saw it.
 *
 * @param key the bucket, counter or register
 * @param arguments the elements added or removed, or the old and new value of a swap
 * @param result the elements read, with repeats; a register's value; or nothing after a swap that was applied
 * @param start like {@code end}, in nanoseconds of the one clock that all clients share
 * @param error empty if the outcome is OK
 */
record Operation(
        String gateway,
        Action action,
        long key,
        List<Long> arguments,
        Outcome outcome,
        List<Long> result,
        long start,
        long end,
        String error) {

    enum Outcome {
        OK,
        /** The server has said that nothing was written. */
        REFUSED,
        /** It may take effect at any later time, or never. */
        UNKNOWN
    }

    enum Model {
        ROWS,
        COUNTER,
        REGISTER
    }

    enum Action {
        INSERT(Model.ROWS),
        BATCH(Model.ROWS),
        REMOVE(Model.ROWS),
        READ_TABLE(Model.ROWS),
        READ_LOCAL_INDEX(Model.ROWS),
        READ_GLOBAL_INDEX(Model.ROWS),
        READ_VIEW(Model.ROWS),
        /** Through an index or view that was built during the run. */
        READ_BUILT(Model.ROWS),
        INCREMENT(Model.COUNTER),
        READ_COUNTER(Model.COUNTER),
        SWAP(Model.REGISTER),
        READ_REGISTER(Model.REGISTER);

        final Model model;

        Action(Model model) {
            this.model = model;
        }

        boolean reads() {
            return name().startsWith("READ");
        }
    }

    boolean ok() {
        return outcome == Outcome.OK;
    }

    boolean acknowledgedBefore(Operation other) {
        return ok() && end < other.start;
    }

    boolean mayPrecede(Operation other) {
        return outcome != Outcome.REFUSED && start < other.end;
    }
}
