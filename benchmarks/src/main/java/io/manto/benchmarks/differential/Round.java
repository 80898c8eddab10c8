package io.manto.benchmarks.differential;

import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.benchmarks.differential.random.Dice;
import io.manto.benchmarks.differential.random.Mutants;
import io.manto.benchmarks.differential.random.RandomQueries;
import io.manto.benchmarks.differential.random.RandomSchema;
import io.manto.benchmarks.differential.random.RandomWrites;
import io.manto.benchmarks.differential.random.Stamps;
import io.manto.benchmarks.differential.random.Table;
import io.manto.benchmarks.differential.random.Template;
import io.manto.benchmarks.differential.random.Template.Filled;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** One schema's life: valid statements with a wave of expiry among them, and then mutants. */
final class Round {
    private static final List<Integer> PAGE_SIZES = List.of(0, 0, 0, 1, 2, 3, 7, 5000);
    private static final int MUTANT_PERCENT = 20;
    private static final int BRIEF_WRITES = 60;
    /** Longer than a TTL of one second can last, and than Cassandra takes to open an empty index. */
    private static final Duration SETTLING = Duration.ofMillis(2500);
    /** Servers stamp conditional writes by the millisecond. */
    private static final Duration CLOCK_STEP = Duration.ofMillis(2);

    private final Dice dice;
    private final RandomSchema schema;
    private final Stamps stamps;
    private final Referee referee;

    Round(long seed, Referee referee) {
        this.dice = new Dice(seed);
        this.schema = new RandomSchema(dice);
        this.stamps = new Stamps(dice);
        this.referee = referee;
    }

    void play(int statements) {
        schema.tableDefinitions().forEach(cql -> referee.define(Request.of(cql)));
        schema.derivedDefinitions().forEach(cql -> referee.derive(Request.of(cql)));
        Uninterruptibles.sleepUninterruptibly(SETTLING);
        int mutants = statements * MUTANT_PERCENT / 100;
        writeAndRead((statements - mutants) / 2);
        expire();
        writeAndRead((statements - mutants) / 2);
        mutate(mutants);
    }

    private void writeAndRead(int statements) {
        for (int i = 0; i < statements; i++) {
            Table table = dice.pick(schema.tables());
            if (dice.percent(45)) {
                write(table, RandomWrites::next);
            } else if (dice.percent(12) && !schema.views().isEmpty()) {
                var view = dice.pick(schema.views());
                referee.read(query(view.table()), view);
            } else if (dice.percent(4)) {
                referee.copyThroughJson(table, stamps.next());
            } else {
                referee.read(query(table), table);
            }
        }
        schema.tables().forEach(table -> referee.read(Request.of("SELECT * FROM " + table.name()), table));
        schema.views().forEach(view -> referee.read(Request.of(view.contents()), view));
    }

    private void expire() {
        for (int i = 0; i < BRIEF_WRITES; i++) {
            write(dice.pick(schema.tables()), RandomWrites::brief);
        }
        Uninterruptibles.sleepUninterruptibly(SETTLING);
    }

    /** Last, since a mutant that is still valid may write what depends on a clock. */
    private void mutate(int statements) {
        Mutants mutants = new Mutants(dice);
        for (int i = 0; i < statements; i++) {
            referee.compareVerdicts(new Request(Filled.of(mutants.of(anyStatement())), stamps.next(), 0));
        }
    }

    private String anyStatement() {
        if (dice.percent(5)) {
            boolean derived = dice.percent(50) && !schema.derivedDefinitions().isEmpty();
            return dice.pick(derived ? schema.derivedDefinitions() : schema.tableDefinitions());
        }
        Table table = dice.pick(schema.tables());
        Template statement =
                dice.percent(50) ? new RandomWrites(dice, stamps, table).next() : new RandomQueries(dice, table).next();
        return statement.text();
    }

    private void write(Table table, Function<RandomWrites, Template> kind) {
        Template template = kind.apply(new RandomWrites(dice, stamps, table));
        Duration pause = template.text().contains(" IF ") ? CLOCK_STEP : Duration.ZERO;
        Uninterruptibles.sleepUninterruptibly(pause);
        referee.write(new Request(template.fill(dice), stamps.next(), 0), table);
        Uninterruptibles.sleepUninterruptibly(pause);
    }

    private Request query(Table table) {
        return new Request(new RandomQueries(dice, table).next().fill(dice), 0, dice.pick(PAGE_SIZES));
    }
}
