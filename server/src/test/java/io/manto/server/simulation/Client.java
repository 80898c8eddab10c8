package io.manto.server.simulation;

import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Result;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Sends CQL to the cluster as an application does: each page to any gateway, and with a timeout of its own. */
final class Client {
    private static final Caller CALLER = Caller.ANONYMOUS.withKeyspace("sim");
    private static final long TIMEOUT_MILLIS = 30_000;
    private static final Set<ErrorCode> FAULTS =
            EnumSet.of(ErrorCode.WRITE_TIMEOUT, ErrorCode.READ_TIMEOUT, ErrorCode.UNAVAILABLE, ErrorCode.OVERLOADED);

    private final Simulation simulation;
    private final Supplier<Engine> gateways;
    private final Scheduler scheduler;
    private int answered;

    Client(Simulation simulation, Supplier<Engine> gateways) {
        this.simulation = simulation;
        this.gateways = gateways;
        scheduler = simulation.create("client");
    }

    /** How many attempts have succeeded. */
    int answered() {
        return answered;
    }

    /** For calm times, when nothing may fail. */
    List<Answer> run(String cql) {
        return run(cql, Options.DEFAULT_PAGE_SIZE);
    }

    List<Answer> run(String cql, int pageSize) {
        try {
            return simulation.await(send(cql, List.of(), pageSize));
        } catch (MantoException e) {
            throw unexpected(cql, e);
        }
    }

    /** Empty if a fault got in the way, in which case a write may or may not take effect. */
    CompletableFuture<Optional<List<Answer>>> attempt(String cql) {
        return attempt(cql, List.of(), Set.of());
    }

    CompletableFuture<Optional<List<Answer>>> attempt(String cql, List<byte[]> values, Set<ErrorCode> tolerated) {
        return send(cql, values, 1 + simulation.random().nextInt(20))
                .handleAsync(
                        (rows, thrown) -> {
                            if (thrown == null) {
                                answered++;
                                return Optional.of(rows);
                            }
                            MantoException failure = MantoException.from(thrown);
                            if (!FAULTS.contains(failure.code()) && !tolerated.contains(failure.code())) {
                                throw unexpected(cql, failure);
                            }
                            return Optional.empty();
                        },
                        scheduler);
    }

    private static AssertionError unexpected(String cql, MantoException failure) {
        AssertionError violation = new Invariant.Violation(
                Invariant.ONLY_FAULTS_FAIL_A_STATEMENT, cql + " gave " + failure.code() + ": " + failure.getMessage());
        violation.initCause(failure);
        return violation;
    }

    private CompletableFuture<List<Answer>> send(String cql, List<byte[]> values, int pageSize) {
        List<Answer> rows = new ArrayList<>();
        AtomicReference<byte[]> pagingState = new AtomicReference<>();
        return Futures.repeat(() -> execute(
                                cql, new Options(values, pageSize, pagingState.get(), Mutation.NO_TIMESTAMP, null))
                        .thenApplyAsync(
                                result -> {
                                    pagingState.set(collect(result, rows));
                                    return pagingState.get() != null;
                                },
                                scheduler))
                .thenApply(unused -> rows);
    }

    private CompletableFuture<Result> execute(String cql, Options options) {
        Engine gateway = gateways.get();
        return Futures.within(
                gateway.execute(CALLER, gateway.prepare(CALLER, cql), options),
                TIMEOUT_MILLIS,
                scheduler,
                () -> ErrorCode.WRITE_TIMEOUT.exception("The gateway did not answer"));
    }

    private static byte[] collect(Result result, List<Answer> rows) {
        if (result instanceof Result.Warned warned) {
            return collect(warned.result(), rows);
        }
        if (result instanceof Result.Rows page) {
            page.rows().forEach(row -> rows.add(Answer.of(page.columns(), row)));
            return page.pagingState();
        }
        return null;
    }
}
