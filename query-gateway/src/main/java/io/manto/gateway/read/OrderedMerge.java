package io.manto.gateway.read;

import io.manto.core.read.FoundRow;
import io.manto.core.read.IndexScan;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.runtime.Futures;
import io.manto.gateway.plan.Leg;
import io.manto.gateway.plan.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all legs in the order of an index. A round asks every leg, and what they give is complete only up to the
 * horizon: the first position at which one of them stopped.
 */
final class OrderedMerge implements RowSource {
    /** A leg is first asked for its even share of the page and this many standard deviations, which is mostly enough. */
    private static final int SPARE_DEVIATIONS = 3;

    private final Requests requests;
    private final @Nullable IndexScan scan;
    private final Comparator<byte[]> order;
    private List<Leg> open;
    private int eagerness = 1;
    private byte @Nullable [] after;

    OrderedMerge(Requests requests, Route.Direct route, Position position) {
        Comparator<byte[]> ascending = Arrays::compareUnsigned;
        this.requests = requests;
        this.scan = route.scan();
        this.order = requests.shape().reversed() ? ascending.reversed() : ascending;
        this.open = route.legs();
        this.after = position.key();
    }

    @Override
    public CompletableFuture<?> round(Page page) {
        double share = (double) page.wanted() / open.size();
        double deviation = Math.sqrt(share * (1 - 1.0 / open.size()));
        int rows = (int) Math.min(page.wanted(), eagerness * (share + SPARE_DEVIATIONS * deviation + 1));
        ReadRequest.Window window = new ReadRequest.Window(after, 0, rows);
        eagerness = Math.min(2 * eagerness, open.size());
        return Futures.all(open.stream()
                        .map(leg -> requests.read(leg, scan, window))
                        .toList())
                .thenAccept(results -> take(results, page));
    }

    private void take(List<ReadResult> results, Page page) {
        results.forEach(page::countWork);
        byte[] horizon = results.stream()
                .map(ReadResult::resumeAfter)
                .filter(Objects::nonNull)
                .min(order)
                .orElse(null);
        List<FoundRow> rows = new ArrayList<>();
        results.forEach(result -> rows.addAll(result.rows()));
        rows.sort(Comparator.comparing(FoundRow::position, order));
        for (FoundRow found : rows) {
            if (isBeyond(found, horizon)) {
                break;
            }
            if (!page.offer(found.row())) {
                return;
            }
            after = found.position();
        }
        after = horizon;
        List<Leg> asked = open;
        open = IntStream.range(0, asked.size())
                .filter(i -> hasMore(results.get(i), horizon))
                .mapToObj(asked::get)
                .toList();
    }

    private boolean hasMore(ReadResult result, byte @Nullable [] horizon) {
        List<FoundRow> rows = result.rows();
        return result.resumeAfter() != null || (!rows.isEmpty() && isBeyond(rows.get(rows.size() - 1), horizon));
    }

    private boolean isBeyond(FoundRow found, byte @Nullable [] horizon) {
        return horizon != null && order.compare(found.position(), horizon) > 0;
    }

    @Override
    public boolean isExhausted() {
        return open.isEmpty();
    }

    @Override
    public Position position() {
        return new Position(0, after);
    }
}
