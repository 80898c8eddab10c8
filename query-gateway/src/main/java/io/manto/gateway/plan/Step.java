package io.manto.gateway.plan;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A node of the tree that EXPLAIN shows. The measurements are those of EXPLAIN ANALYZE. */
public final class Step {
    public static final List<ColumnSpec> COLUMNS = List.of(
            column("id", ScalarType.INT),
            column("parent", ScalarType.INT),
            column("operator", ScalarType.TEXT),
            column("detail", ScalarType.TEXT),
            column("shards", new ListType(ScalarType.INT, true)),
            column("entries", ScalarType.BIGINT),
            column("rows", ScalarType.BIGINT),
            column("micros", ScalarType.BIGINT));

    private final String operator;
    private final String detail;
    private final List<Step> children = new ArrayList<>();
    private @Nullable Collection<Integer> shards;
    private @Nullable Cost cost;

    /** Index entries and rows read, and the time that it took. */
    public record Cost(long entries, long rows, long micros) {
        public static final Cost NONE = new Cost(0, 0, 0);

        public Cost plus(Cost other) {
            return new Cost(entries + other.entries, rows + other.rows, micros + other.micros);
        }
    }

    Step(String operator, String detail) {
        this.operator = operator;
        this.detail = detail;
    }

    /** Returns the new child. */
    @CanIgnoreReturnValue
    public Step add(String childOperator, String childDetail) {
        Step child = new Step(childOperator, childDetail);
        children.add(child);
        return child;
    }

    @CanIgnoreReturnValue
    public Step asks(Collection<Integer> asked) {
        shards = new TreeSet<>(asked);
        return this;
    }

    public void measure(Cost measured) {
        cost = measured;
    }

    /** This step and all below it, each parent before its children. */
    public List<byte[] @Nullable []> toRows() {
        List<byte[] @Nullable []> rows = new ArrayList<>();
        addRows(rows, null);
        return rows;
    }

    private void addRows(List<byte[] @Nullable []> rows, byte @Nullable [] parent) {
        byte[] id = Values.ofInt(rows.size() + 1);
        rows.add(new byte[][] {
            id,
            parent,
            Values.ofText(operator),
            Values.ofText(detail),
            shards == null
                    ? null
                    : Composites.packElements(shards.stream().map(Values::ofInt).toList()),
            cost == null ? null : Values.ofLong(cost.entries()),
            cost == null ? null : Values.ofLong(cost.rows()),
            cost == null ? null : Values.ofLong(cost.micros())
        });
        children.forEach(child -> child.addRows(rows, id));
    }

    private static ColumnSpec column(String name, CqlType type) {
        return new ColumnSpec("system", "explain", name, type);
    }
}
