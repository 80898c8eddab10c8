package io.manto.view;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.command.DerivedWrite;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.row.Row;
import io.manto.core.schema.ViewDefinition;
import io.manto.delivery.Writes;
import io.manto.delivery.derive.Derivation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate view. A row joins or leaves a group with its values, and the group's shard does the arithmetic. */
record GroupDerivation(ViewQuery query, ShardMap shards) implements Derivation {
    /** What one row of the table gives its group: the argument of each aggregate. */
    record Member(RowKey group, List<byte @Nullable []> values) {
        boolean sameAs(Member other) {
            return group.equals(other.group) && Arrays.deepEquals(values.toArray(), other.values.toArray());
        }
    }

    @Override
    public void derive(@Nullable Row before, @Nullable Row after, Writes writes) {
        Member was = member(before);
        Member is = member(after);
        if (was != null && is != null && was.sameAs(is)) {
            return;
        }
        // Joining comes first, so that a group does not end and start again when its only row changes.
        if (is != null) {
            contribute(is, true, writes);
        }
        if (was != null) {
            contribute(was, false, writes);
        }
    }

    @Nullable
    Member member(@Nullable Row row) {
        RowKey group = row == null ? null : query.keyOf(row);
        if (row == null || group == null) {
            return null;
        }
        List<byte @Nullable []> values = new ArrayList<>();
        for (ViewDefinition.Aggregate aggregate : query.definition().aggregates()) {
            AggregateCall call = aggregate.call();
            byte[] argument = call.argument(query.base(), row);
            if (argument != null) {
                call.function().checkKeepable(call.argumentType(query.base()), argument);
            }
            values.add(argument);
        }
        return new Member(group, values);
    }

    private void contribute(Member member, boolean joins, Writes writes) {
        writes.send(
                shards.shardOf(member.group().token()),
                new DerivedWrite.Contribution(query.view().storageId(), member.group(), joins, member.values()));
    }
}
