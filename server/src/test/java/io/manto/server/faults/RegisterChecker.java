package io.manto.server.faults;

import static java.util.Comparator.comparingLong;

import io.manto.server.faults.Operation.Action;
import io.manto.server.faults.Operation.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks that the history of one register is linearizable. No search is needed, since every swap names the value that
 * it replaces and writes one that is never used again. The swaps that took effect must thus form one chain, which gives
 * each operation its place, and no operation may begin after one with a later place has ended.
 */
final class RegisterChecker {
    static final long FIRST_VALUE = 0;

    private final List<String> violations = new ArrayList<>();
    private final Map<Long, Integer> places = new HashMap<>(Map.of(FIRST_VALUE, 0));
    private final List<Step> steps = new ArrayList<>();

    private record Step(int place, long end, Operation operation) {}

    private RegisterChecker() {}

    static List<String> check(List<Operation> history) {
        RegisterChecker checker = new RegisterChecker();
        checker.chain(effectiveSwaps(history));
        history.stream().filter(RegisterChecker::observes).forEach(checker::placeObservation);
        checker.checkRealTime();
        return checker.violations;
    }

    /** A swap with an unknown outcome counts if its value was seen. Clients only ever replace values they have seen. */
    private static List<Operation> effectiveSwaps(List<Operation> history) {
        Set<Long> seen = new HashSet<>();
        history.stream().filter(RegisterChecker::observes).forEach(operation -> seen.addAll(operation.result()));
        return history.stream()
                .filter(operation -> operation.action() == Action.SWAP)
                .filter(swap -> swap.ok()
                        ? swap.result().isEmpty()
                        : swap.outcome() == Outcome.UNKNOWN && seen.contains(written(swap)))
                .toList();
    }

    private void chain(List<Operation> swaps) {
        Map<Long, Operation> byReplaced = new HashMap<>();
        for (Operation swap : swaps) {
            Operation rival = byReplaced.put(replaced(swap), swap);
            if (rival != null) {
                violations.add("Two swaps replaced one value: " + rival + " and " + swap);
            }
        }
        Operation next = byReplaced.remove(FIRST_VALUE);
        while (next != null) {
            int place = 2 * places.size();
            places.put(written(next), place);
            steps.add(new Step(place, next.ok() ? next.end() : Long.MAX_VALUE, next));
            next = byReplaced.remove(written(next));
        }
        byReplaced.values().forEach(swap -> violations.add("Replaced a value that was never there: " + swap));
    }

    private void placeObservation(Operation operation) {
        long value = operation.result().get(0);
        Integer place = places.get(value);
        if (place == null) {
            violations.add("Saw a value that was never there: " + operation);
        } else if (operation.action() == Action.SWAP && value == replaced(operation)) {
            violations.add("Not applied although its condition held: " + operation);
        } else {
            steps.add(new Step(place + 1, operation.end(), operation));
        }
    }

    private void checkRealTime() {
        List<Step> byEnd = steps.stream().sorted(comparingLong(Step::end)).toList();
        steps.sort(comparingLong(step -> step.operation().start()));
        Step latest = null;
        int ended = 0;
        for (Step step : steps) {
            for (; byEnd.get(ended).end() < step.operation().start(); ended++) {
                if (latest == null || byEnd.get(ended).place() > latest.place()) {
                    latest = byEnd.get(ended);
                }
            }
            if (latest != null && latest.place() > step.place()) {
                violations.add("Went back in time: " + step.operation() + " began after " + latest.operation());
            }
        }
    }

    private static boolean observes(Operation operation) {
        return operation.ok() && !operation.result().isEmpty();
    }

    private static long replaced(Operation swap) {
        return swap.arguments().get(0);
    }

    private static long written(Operation swap) {
        return swap.arguments().get(1);
    }
}
