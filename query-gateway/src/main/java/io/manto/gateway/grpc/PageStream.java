package io.manto.gateway.grpc;

import io.grpc.stub.ServerCallStreamObserver;
import io.manto.api.v1.ExecuteResponse;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.ColumnSpec;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.CallThread;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Streams a statement's pages. It reads the next only when the client has room for it. */
final class PageStream {
    private final Executor thread = CallThread.current();
    private final boolean withColumns;
    private final ServerCallStreamObserver<ExecuteResponse> responses;

    /** Null while a page is being read, and after the last. */
    private Calls.@Nullable Bound next;

    private List<ColumnSpec> sentColumns = List.of();
    private boolean cancelled;

    PageStream(Calls.Bound first, boolean withColumns, ServerCallStreamObserver<ExecuteResponse> responses) {
        this.next = first;
        this.withColumns = withColumns;
        this.responses = responses;
    }

    void start() {
        responses.setOnCancelHandler(() -> thread.execute(() -> cancelled = true));
        responses.setOnReadyHandler(() -> thread.execute(this::readPage));
        thread.execute(this::readPage);
    }

    private void readPage() {
        Calls.Bound statement = next;
        if (statement == null || cancelled || !responses.isReady()) {
            return;
        }
        next = null;
        Futures.whenDone(
                statement.run().thenAcceptAsync(answer -> send(statement, answer), thread),
                sent -> {},
                failure -> thread.execute(() -> responses.onError(Responses.toStatus(failure))));
    }

    private void send(Calls.Bound statement, Answer answer) {
        Result.Rows page = answer.result() instanceof Result.Rows rows ? rows : null;
        List<ColumnSpec> columns = page == null ? List.of() : page.columns();
        responses.onNext(Responses.of(answer, withColumns && !columns.equals(sentColumns)));
        sentColumns = columns;
        if (page == null || page.pagingState() == null) {
            responses.onCompleted();
        } else {
            next = statement.nextPage(page.pagingState());
            readPage();
        }
    }
}
