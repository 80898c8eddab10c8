package io.manto.server.faults;

import io.manto.server.faults.Operation.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/**
 * Over and over: builds an index or a view of the busy table, reads through it, checks it and drops it, and adds and
 * drops a column of another. One thread takes the steps, and repeats one that a fault has interrupted.
 */
final class SchemaChanges {
    private static final String INDEXED = "SELECT id FROM items WHERE spare = ?";
    private static final List<Derived> KINDS = List.of(
            new Derived("INDEX", "CREATE INDEX IF NOT EXISTS built ON items (spare)", INDEXED),
            new Derived("INDEX", "CREATE GLOBAL INDEX IF NOT EXISTS built ON items (spare)", INDEXED),
            new Derived("MATERIALIZED VIEW", Rows.view("built", "spare"), "SELECT id FROM built WHERE spare = ?"));

    private final Rows rows;
    private final AtomicInteger builds = new AtomicInteger();
    private final List<String> violations = new ArrayList<>();
    private Step step = Step.CREATE;

    private record Derived(String kind, String create, String query) {}

    private enum Step {
        CREATE,
        ADD_COLUMN,
        READ,
        CHECK,
        DROP,
        DROP_COLUMN
    }

    SchemaChanges(Rows rows) {
        this.rows = rows;
    }

    int builds() {
        return builds.get();
    }

    /** Only once its thread has stopped. */
    List<String> violations() {
        return violations;
    }

    void advance(Caller caller, RandomGenerator random) {
        try {
            if (take(caller, random)) {
                step = Step.values()[(step.ordinal() + 1) % Step.values().length];
                builds.addAndGet(step == Step.CREATE ? 1 : 0);
            }
        } catch (Caller.Failure e) {
            if (!History.isExcused(e.getMessage())) {
                violations.add("No fault explains the error of " + step + ": " + e.getMessage());
            }
        }
    }

    private boolean take(Caller caller, RandomGenerator random) {
        Derived derived = KINDS.get(builds() % KINDS.size());
        // A statement that a paused gateway still holds may run much later, so each round has its own names.
        String name = "built_" + builds();
        switch (step) {
            case CREATE -> caller.execute(derived.create().replace("built", name));
            case ADD_COLUMN -> caller.execute("ALTER TABLE registers ADD IF NOT EXISTS " + name + " int");
            case READ -> {
                return rows.read(caller, Action.READ_BUILT, derived.query().replace("built", name), random)
                        .ok();
            }
            case CHECK -> violations.addAll(Audit.differences(caller, derived.kind() + " " + name));
            case DROP -> caller.execute("DROP " + derived.kind() + " IF EXISTS " + name);
            case DROP_COLUMN -> caller.execute("ALTER TABLE registers DROP IF EXISTS " + name);
        }
        return true;
    }
}
