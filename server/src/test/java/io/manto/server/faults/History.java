package io.manto.server.faults;

import static java.util.stream.Collectors.groupingBy;

import io.manto.server.faults.Operation.Action;
import io.manto.server.faults.Operation.Model;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Every operation of a run, which any thread may add to. */
final class History {
    /** The codes with which a request may fail because of a fault. */
    private static final List<String> EXCUSES =
            List.of("UNAVAILABLE", "OVERLOADED", "READ_TIMEOUT", "WRITE_TIMEOUT", Caller.NO_ANSWER);

    private final List<Operation> operations = new ArrayList<>();

    synchronized void add(Operation operation) {
        operations.add(operation);
    }

    synchronized List<Operation> operations() {
        return List.copyOf(operations);
    }

    /** The actions that have not succeeded since that time. */
    Set<Action> missingSince(long start) {
        Set<Action> missing = EnumSet.allOf(Action.class);
        operations().stream()
                .filter(operation -> operation.ok() && operation.start() > start)
                .forEach(operation -> missing.remove(operation.action()));
        return missing;
    }

    List<String> violations() {
        List<String> violations = new ArrayList<>();
        byKey(Model.ROWS).map(SetChecker::check).forEach(violations::addAll);
        byKey(Model.COUNTER).map(SetChecker::check).forEach(violations::addAll);
        byKey(Model.REGISTER).map(RegisterChecker::check).forEach(violations::addAll);
        operations().stream()
                .filter(operation -> !operation.ok() && !isExcused(operation.error()))
                .forEach(operation -> violations.add("No fault explains the error of " + operation));
        return violations;
    }

    /** The logged batches of which these rows, read once all is delivered, have only a part. */
    List<String> tornBatches(Set<Long> rows) {
        return operations().stream()
                .filter(operation -> operation.action() == Action.BATCH)
                .filter(batch -> batch.arguments().stream()
                                .map(rows::contains)
                                .distinct()
                                .count()
                        > 1)
                .map(batch -> "Applied in part: " + batch)
                .toList();
    }

    static boolean isExcused(String error) {
        return EXCUSES.stream().anyMatch(error::startsWith);
    }

    private Stream<List<Operation>> byKey(Model model) {
        return operations().stream()
                .filter(operation -> operation.action().model == model)
                .collect(groupingBy(Operation::key))
                .values()
                .stream();
    }
}
