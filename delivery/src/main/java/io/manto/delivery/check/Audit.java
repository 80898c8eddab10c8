package io.manto.delivery.check;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two sides of one view's or index's check. Each may be asked for more than once, and gives its facts in any order. */
public interface Audit {
    /** What the table's rows call for. */
    CompletableFuture<@Nullable Void> expected(Cut cut, Consumer<Fact> facts);

    /** What is stored. */
    CompletableFuture<@Nullable Void> found(Cut cut, Consumer<Fact> facts);
}
