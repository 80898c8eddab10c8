package io.manto.gateway.read;

import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.runtime.Scheduler;
import io.manto.gateway.plan.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** Notes the rounds of an execution, for EXPLAIN ANALYZE. The answers of one round may come on several threads. */
final class Trace {
    /** Any further rounds are shown as one. */
    private static final int SHOWN_ROUNDS = 100;

    private final Scheduler clock;
    private final List<Round> rounds = new ArrayList<>();
    private int count;

    private static final class Round {
        final Set<Integer> shards = new HashSet<>();
        final Set<String> wanted = new TreeSet<>();
        final long startMicros;
        long endMicros;
        long entries;
        long rows;

        Round(long startMicros) {
            this.startMicros = startMicros;
            this.endMicros = startMicros;
        }
    }

    Trace(Scheduler clock) {
        this.clock = clock;
    }

    Shards observe(Shards shards) {
        return new Shards() {
            private boolean startsRound;

            @Override
            public void startRound() {
                startsRound = true;
            }

            @Override
            public CompletableFuture<ReadResult> read(int shard, ReadRequest request) {
                Round round = current();
                return shards.read(shard, request).thenApply(result -> {
                    note(round, shard, "rows", result.entriesRead(), result.rowsRead());
                    return result;
                });
            }

            @Override
            public CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup) {
                Round round = current();
                return shards.lookUp(shard, lookup).thenApply(keys -> {
                    note(round, shard, "keys", keys.size(), 0);
                    return keys;
                });
            }

            /** A round that sends nothing does not count. */
            private Round current() {
                if (startsRound && ++count <= SHOWN_ROUNDS) {
                    rounds.add(new Round(clock.nowMicros()));
                }
                startsRound = false;
                return rounds.get(rounds.size() - 1);
            }
        };
    }

    private synchronized void note(Round round, int shard, String wanted, long entries, long rows) {
        round.shards.add(shard);
        round.wanted.add(wanted);
        round.entries += entries;
        round.rows += rows;
        round.endMicros = Math.max(round.endMicros, clock.nowMicros());
    }

    /** Adds the rounds to the step that asked the shards, and returns their total. */
    synchronized Step.Cost addTo(Step access) {
        Step.Cost total = Step.Cost.NONE;
        Set<Integer> asked = new HashSet<>();
        for (int number = 1; number <= rounds.size(); number++) {
            Round round = rounds.get(number - 1);
            Step.Cost cost = new Step.Cost(round.entries, round.rows, round.endMicros - round.startMicros);
            String name = number == SHOWN_ROUNDS && count > number ? number + " to " + count : String.valueOf(number);
            access.add("Round", name + ": " + String.join(" and ", round.wanted))
                    .asks(round.shards)
                    .measure(cost);
            total = total.plus(cost);
            asked.addAll(round.shards);
        }
        access.asks(asked).measure(total);
        return total;
    }
}
