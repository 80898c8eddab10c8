package io.manto.gateway.read;

import io.manto.core.key.KeyRange;
import io.manto.core.read.FoundRow;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.runtime.Futures;
import io.manto.gateway.plan.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The rows of each leg after those of the one before: partitions in the order of an IN, or shards in token order. A
 * round asks as many legs as should fill the page, judging by an estimate at first and then by what it has seen.
 */
final class Concatenation implements RowSource {
    private static final int MAX_LEGS_PER_ROUND = 64;

    /** Asking a leg too many costs less than another round. */
    private static final double MARGIN = 1.5;

    private final Requests requests;
    private final Route.Direct route;
    private int leg;
    private byte @Nullable [] after;
    private int legsRead;
    private long rowsSeen;
    private boolean sawLongLeg;

    Concatenation(Requests requests, Route.Direct route, Position position) {
        this.requests = requests;
        this.route = route;
        this.leg = position.leg();
        this.after = position.key();
    }

    @Override
    public CompletableFuture<?> round(Page page) {
        int end = Math.min(route.legs().size(), leg + roundSize(page.wanted()));
        // A shard in this process may answer at once, and then the rest of the round may not be needed.
        while (leg < end) {
            CompletableFuture<ReadResult> answer = ask(leg, after, page);
            if (!Futures.succeeded(answer)) {
                return askRest(answer, end, page);
            }
            if (!take(answer.join(), page) || page.shouldYield()) {
                break;
            }
        }
        return Futures.done();
    }

    private CompletableFuture<?> askRest(CompletableFuture<ReadResult> first, int end, Page page) {
        List<CompletableFuture<ReadResult>> answers = new ArrayList<>(List.of(first));
        for (int next = leg + 1; next < end; next++) {
            answers.add(ask(next, null, page));
        }
        return Futures.all(answers).thenAccept(results -> {
            for (ReadResult result : results) {
                if (!take(result, page)) {
                    return;
                }
            }
        });
    }

    private CompletableFuture<ReadResult> ask(int index, byte @Nullable [] past, Page page) {
        return requests.read(
                route.legs().get(index),
                route.scan(),
                new ReadRequest.Window(past, page.givenOfPartition(past), page.wanted()));
    }

    /** Says whether the next leg's rows come next, and are wanted. */
    private boolean take(ReadResult result, Page page) {
        page.countWork(result);
        rowsSeen += result.rows().size();
        if (!requests.aggregates().isEmpty()) {
            page.merge(result);
        } else {
            for (int i = 0; i < result.rows().size(); i++) {
                FoundRow found = result.rows().get(i);
                if (!page.offer(found.row())) {
                    return false;
                }
                after = found.position();
            }
        }
        after = result.resumeAfter();
        if (after != null) {
            sawLongLeg = true;
            return false;
        }
        leg++;
        legsRead++;
        return !page.isFull();
    }

    private int roundSize(int wanted) {
        double rowsPerLeg = legsRead == 0 ? route.rowsPerLeg() : (double) rowsSeen / legsRead;
        if (sawLongLeg || Double.isNaN(rowsPerLeg)) {
            return 1;
        }
        return (int) Math.max(1, Math.min(MAX_LEGS_PER_ROUND, Math.ceil(MARGIN * wanted / rowsPerLeg)));
    }

    @Override
    public boolean isExhausted() {
        return leg >= route.legs().size();
    }

    @Override
    public Position position() {
        return new Position(leg, after);
    }

    /** The lowest key that has not been passed, if the legs are in key order and it is not exhausted. */
    byte[] nextKey() {
        return after == null ? route.legs().get(leg).ranges().get(0).start() : KeyRange.after(after);
    }
}
