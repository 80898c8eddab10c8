package io.manto.gateway.read;

import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import java.util.concurrent.CompletableFuture;

/** Runs rounds until a page is full. A short read stays on its caller's thread; a long one takes turns on a scheduler. */
record Pager(Shards shards, RowSource source, Page page, Scheduler scheduler) {
    CompletableFuture<?> fill() {
        if (isOver()) {
            return Futures.done();
        }
        CompletableFuture<?> first = round();
        if (Futures.succeeded(first) && isOver()) {
            return first;
        }
        return first.thenCompose(unused -> Futures.repeat(this::step));
    }

    private CompletableFuture<Boolean> step() {
        if (isOver()) {
            return CompletableFuture.completedFuture(false);
        }
        if (page.shouldYield()) {
            page.startTurn();
            return CompletableFuture.supplyAsync(() -> true, scheduler);
        }
        return round().thenApply(unused -> true);
    }

    private CompletableFuture<?> round() {
        shards.startRound();
        return source.round(page);
    }

    private boolean isOver() {
        page.endRound();
        return source.isExhausted() || page.isFull();
    }
}
