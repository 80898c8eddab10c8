package io.manto.benchmarks.client;

import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;

/** A client that never backs off: it answers a refusal, like a success, with another request. */
public record Flood(Endpoint endpoint, String cql, LongFunction<Object[]> values, int inFlight, Duration timedFor)
        implements Callable<Multiset<Flood.Answer>> {
    public enum Answer {
        DONE,
        SHED,
        TIMED_OUT
    }

    @Override
    public Multiset<Answer> call() throws IOException {
        Multiset<Answer> answers = EnumMultiset.create(Answer.class);
        try (Wire wire = new Wire(endpoint)) {
            byte[] id = wire.prepare(cql);
            long deadline = System.nanoTime() + timedFor.toNanos();
            long sent = 0;
            for (int stream = 0; stream < inFlight; stream++) {
                wire.execute(stream, id, values.apply(sent++));
            }
            while (answers.size() < sent) {
                int stream = receive(wire, answers);
                if (System.nanoTime() - deadline < 0) {
                    wire.execute(stream, id, values.apply(sent++));
                }
            }
        }
        return answers;
    }

    /** Returns the stream that is free again. */
    private static int receive(Wire wire, Multiset<Answer> answers) throws IOException {
        try {
            int stream = wire.receive().stream();
            answers.add(Answer.DONE);
            return stream;
        } catch (Wire.ErrorReply error) {
            answers.add(
                    switch (error.code) {
                        case ErrorCode.OVERLOADED -> Answer.SHED;
                        case ErrorCode.READ_TIMEOUT, ErrorCode.WRITE_TIMEOUT, ErrorCode.UNAVAILABLE -> Answer.TIMED_OUT;
                        default -> throw error;
                    });
            return error.stream;
        }
    }
}
