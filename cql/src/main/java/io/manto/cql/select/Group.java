package io.manto.cql.select;

import io.manto.core.aggregate.Accumulator;
import io.manto.core.aggregate.Fold;
import io.manto.core.row.Row;
import io.manto.cql.term.Bindings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that become one row of a result. Columns outside the aggregates come from the first. */
public final class Group {
    private final Selection selection;
    private final Bindings bindings;
    private final List<Aggregate> aggregates;
    private final List<Fold> folds;
    private @Nullable Row first;

    Group(Selection selection, List<Aggregate> aggregates, Bindings bindings) {
        this.selection = selection;
        this.bindings = bindings;
        this.aggregates = aggregates;
        this.folds = aggregates.stream().map(Aggregate::start).toList();
    }

    public void add(Row row) {
        first = first == null ? row : first;
        Selector.Input input = Selector.Input.of(row, bindings);
        for (int i = 0; i < aggregates.size(); i++) {
            folds.get(i).add(aggregates.get(i).argument().evaluate(input));
        }
    }

    /** Takes in rows that a storage node has folded by {@link Selection#pushedDown}. */
    public void merge(@Nullable Row firstOfThem, List<byte[]> partials) {
        first = first == null ? firstOfThem : first;
        for (int i = 0; i < partials.size(); i++) {
            ((Accumulator) folds.get(i)).merge(partials.get(i));
        }
    }

    public byte[] @Nullable [] finish() {
        List<byte @Nullable []> results = new ArrayList<>();
        folds.forEach(fold -> results.add(fold.result()));
        return selection.evaluate(new Selector.Input(first, bindings, results));
    }
}
