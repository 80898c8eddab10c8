package io.manto.gateway.grpc;

import static io.manto.core.error.ErrorCode.INVALID;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.manto.api.v1.PipelineRequest;
import io.manto.api.v1.PipelineRequest.Call;
import io.manto.api.v1.PipelineResponse;
import io.manto.api.v1.PipelineResponse.Reply;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.Backlog;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.frontend.Mailbox;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * One stream of independent calls. It asks for the client's next message only when it has started every call of the
 * last, and starts calls only while their replies have somewhere to go. Its state belongs to the mailbox's tasks.
 */
final class Pipeline implements StreamObserver<PipelineRequest> {
    /** With one more full page, a message stays well under the 4 MB that clients accept by default. */
    private static final int MESSAGE_BYTES = 256 << 10;

    private static final long SLICE_NANOS = 1_000_000;

    private final Calls calls;
    private final ServerCallStreamObserver<PipelineResponse> responses;
    private final Mailbox mailbox = new Mailbox(CallThread.current(), this::advance);
    private final Queue<Call> waiting = new ArrayDeque<>();
    private final Backlog backlog = new Backlog();

    private PipelineResponse.Builder replies = PipelineResponse.newBuilder();
    private int replyBytes;
    private boolean messageRequested;
    private boolean lastCallReceived;
    private boolean ended;

    Pipeline(Calls calls, ServerCallStreamObserver<PipelineResponse> responses) {
        this.calls = calls;
        this.responses = responses;
    }

    void start() {
        responses.disableAutoRequest();
        responses.setOnCancelHandler(() -> mailbox.post(() -> ended = true));
        responses.setOnReadyHandler(mailbox::wake);
        mailbox.wake();
    }

    @Override
    public void onNext(PipelineRequest request) {
        mailbox.post(() -> {
            messageRequested = false;
            waiting.addAll(request.getCallsList());
        });
    }

    @Override
    public void onCompleted() {
        mailbox.post(() -> lastCallReceived = true);
    }

    @Override
    public void onError(Throwable cause) {
        mailbox.post(() -> ended = true);
    }

    private void advance() {
        if (ended) {
            return;
        }
        startCalls();
        flush();
        if (!waiting.isEmpty()) {
            return;
        }
        if (lastCallReceived && backlog.isEmpty()) {
            ended = true;
            responses.onCompleted();
        } else if (!lastCallReceived && !messageRequested) {
            messageRequested = true;
            responses.request(1);
        }
    }

    private void startCalls() {
        long start = System.nanoTime();
        while (!waiting.isEmpty() && !backlog.isFull() && responses.isReady()) {
            start(waiting.remove());
            if (System.nanoTime() - start > SLICE_NANOS) {
                mailbox.wake();
                return;
            }
        }
    }

    private void start(Call call) {
        try {
            switch (call.getRequestCase()) {
                case EXECUTE -> {
                    Calls.Bound bound = calls.bind(call.getExecute());
                    await(call, bound.run(), !bound.statement().columns().isEmpty());
                }
                case BATCH -> await(call, calls.batch(call.getBatch()), false);
                case REQUEST_NOT_SET -> throw INVALID.exception("A call needs either execute or batch");
            }
        } catch (RuntimeException e) {
            fail(call.getId(), e);
        }
    }

    private void await(Call call, CompletableFuture<Answer> answer, boolean returnsRows) {
        long id = call.getId();
        boolean withColumns = !call.getExecute().getSkipColumns();
        if (answer.isDone()) {
            reply(id, answer, withColumns);
            return;
        }
        int weight = Backlog.weigh(call.getSerializedSize(), returnsRows);
        backlog.add(weight);
        mailbox.postWhenDone(answer, () -> {
            backlog.remove(weight);
            reply(id, answer, withColumns);
        });
    }

    private void reply(long id, CompletableFuture<Answer> done, boolean withColumns) {
        try {
            add(Reply.newBuilder()
                    .setId(id)
                    .setResponse(Responses.of(done.join(), withColumns))
                    .build());
        } catch (RuntimeException e) {
            fail(id, e);
        }
    }

    private void fail(long id, Throwable cause) {
        add(Reply.newBuilder().setId(id).setFailure(Responses.toFailure(cause)).build());
    }

    private void add(Reply reply) {
        if (ended) {
            return;
        }
        replies.addReplies(reply);
        replyBytes += reply.getSerializedSize();
        if (replyBytes >= MESSAGE_BYTES) {
            flush();
        }
    }

    private void flush() {
        if (replies.getRepliesCount() > 0) {
            PipelineResponse message = replies.build();
            replies = PipelineResponse.newBuilder();
            replyBytes = 0;
            responses.onNext(message);
        }
    }
}
