package io.manto.view;

import io.manto.core.aggregate.Accumulator;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.ViewDefinition;
import io.manto.delivery.check.Audit;
import io.manto.delivery.check.Cut;
import io.manto.delivery.check.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks an aggregate view by computing it afresh. A group's rows may be anywhere in the table, so the table is read once
 * for each {@code mostGroups} groups.
 */
record GroupAudit(ViewQuery query, ShardMap shards, int mostGroups) implements Audit {
    private record Group(RowKey key, List<Accumulator> aggregates) {}

    @Override
    public CompletableFuture<@Nullable Void> expected(Cut cut, Consumer<Fact> facts) {
        return expectedFrom(Bytes.EMPTY, cut, facts);
    }

    @Override
    public CompletableFuture<@Nullable Void> found(Cut cut, Consumer<Fact> facts) {
        return cut.viewRows(query.view(), (row, shard) -> facts.accept(new ViewFact(query.view(), shard, row)));
    }

    private CompletableFuture<@Nullable Void> expectedFrom(byte[] start, Cut cut, Consumer<Fact> facts) {
        GroupDerivation derivation = new GroupDerivation(query, shards);
        // The least groups from the start on. Once it is full, a group that is left out stays out, so those in it are
        // whole.
        NavigableMap<byte[], Group> groups = new TreeMap<>(Arrays::compareUnsigned);
        return cut.tableRows(query.base(), (source, row, seenBy) -> {
                    GroupDerivation.Member member = derivation.member(row);
                    if (member != null
                            && Arrays.compareUnsigned(member.group().bytes(), start) >= 0
                            && seenBy.test(shards.shardOf(member.group().token()))) {
                        add(member, groups);
                    }
                })
                .thenCompose(unused -> {
                    groups.values().forEach(group -> facts.accept(fact(group)));
                    if (groups.size() < mostGroups) {
                        return Futures.done();
                    }
                    byte[] next = KeyRange.after(groups.lastKey());
                    groups.clear();
                    return expectedFrom(next, cut, facts);
                });
    }

    private void add(GroupDerivation.Member member, NavigableMap<byte[], Group> groups) {
        Group group = groups.computeIfAbsent(member.group().bytes(), key -> newGroup(member.group()));
        for (int i = 0; i < member.values().size(); i++) {
            group.aggregates().get(i).add(member.values().get(i));
        }
        if (groups.size() > mostGroups) {
            groups.pollLastEntry();
        }
    }

    private Group newGroup(RowKey key) {
        return new Group(
                key,
                query.definition().aggregates().stream()
                        .map(ViewDefinition.Aggregate::call)
                        .map(call -> call.function().start(call.argumentType(query.base())))
                        .toList());
    }

    private Fact fact(Group group) {
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < group.aggregates().size(); i++) {
            byte[] result = group.aggregates().get(i).result();
            if (result != null) {
                cells.add(Cell.of(query.definition().aggregates().get(i).columnId(), result, 0));
            }
        }
        cells.sort(Comparator.comparingInt(Cell::columnId));
        return new ViewFact(query.view(), shards.shardOf(group.key().token()), new Row(group.key(), cells));
    }
}
