package io.manto.server.faults;

import io.manto.server.faults.Operation.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks the history of one set, whose elements are each added at most once and then removed at most once. A bucket of
 * rows is such a set, and so are the increments of a counter.
 */
final class SetChecker {
    private final Map<Long, Operation> additions = new HashMap<>();
    private final Map<Long, Operation> removals = new HashMap<>();
    private final List<String> violations = new ArrayList<>();

    private SetChecker() {}

    static List<String> check(List<Operation> history) {
        SetChecker checker = new SetChecker();
        for (Operation operation : history) {
            Map<Long, Operation> writes = operation.action() == Action.REMOVE ? checker.removals : checker.additions;
            operation.arguments().forEach(element -> writes.put(element, operation));
        }
        history.stream()
                .filter(operation -> operation.action().reads() && operation.ok())
                .forEach(checker::checkRead);
        return checker.violations;
    }

    private void checkRead(Operation read) {
        Set<Long> seen = new HashSet<>();
        for (long element : read.result()) {
            Operation addition = additions.get(element);
            Operation removal = removals.get(element);
            if (!seen.add(element)) {
                report("Applied twice", element, read, addition);
            } else if (addition == null || !addition.mayPrecede(read)) {
                report("Read but never written", element, read, addition);
            } else if (removal != null && removal.acknowledgedBefore(read)) {
                report("Read after its removal", element, read, removal);
            }
        }
        additions.forEach((element, addition) -> {
            Operation removal = removals.get(element);
            boolean mayBeGone = removal != null && removal.mayPrecede(read);
            if (addition.acknowledgedBefore(read) && !mayBeGone && !seen.contains(element)) {
                report("Acknowledged but missing", element, read, addition);
            }
        });
    }

    private void report(String violation, long element, Operation read, Operation write) {
        violations.add("%s: %d in %s, after %s".formatted(violation, element, read, write));
    }
}
