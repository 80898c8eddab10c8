package io.manto.server.demo;

import com.google.common.base.Stopwatch;
import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.ValueText;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.Result;
import io.manto.server.terminal.TextTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs statements, and shows each with its answer. */
final class Narrator {
    private static final int WRITES_IN_FLIGHT = 2000;

    private final Engine engine;
    private final PrintWriter out;
    private Caller caller = Caller.ANONYMOUS;

    Narrator(Engine engine, PrintWriter out) {
        this.engine = engine;
        this.out = out;
    }

    void say(String text) {
        out.println();
        text.lines().forEach(line -> out.println("-- " + line));
    }

    void run(String cql) {
        out.println("manto> " + cql + ";");
        Prepared statement = engine.prepare(caller, cql);
        show(statement, engine.execute(caller, statement, Options.of(List.of())).join());
    }

    /** Shows why the statement is invalid. It is an error if it is not. */
    void runRefused(String cql) {
        try {
            run(cql);
        } catch (RuntimeException e) {
            MantoException refusal = MantoException.from(e);
            if (refusal.code() != ErrorCode.INVALID) {
                throw e;
            }
            out.println("Refused: " + refusal.getMessage());
            return;
        }
        throw new IllegalStateException("This should have been refused: " + cql);
    }

    void runMany(String cql, int count, IntFunction<List<byte @Nullable []>> values) {
        out.println("manto> " + cql + ";");
        Prepared statement = engine.prepare(caller, cql);
        Stopwatch time = Stopwatch.createStarted();
        for (int first = 0; first < count; first += WRITES_IN_FLIGHT) {
            List<CompletableFuture<Result>> writes = IntStream.range(first, Math.min(count, first + WRITES_IN_FLIGHT))
                    .mapToObj(number -> engine.execute(caller, statement, Options.of(values.apply(number))))
                    .toList();
            Futures.allDone(writes).join();
        }
        out.printf(Locale.ROOT, "(%,d rows written in %,d ms)%n", count, time.elapsed(TimeUnit.MILLISECONDS));
    }

    private void show(Prepared statement, Result result) {
        if (result instanceof Result.Warned warned) {
            show(statement, warned.result());
        } else if (result instanceof Result.KeyspaceChosen chosen) {
            caller = caller.withKeyspace(chosen.keyspace());
        } else if (result instanceof Result.Rows first) {
            TextTable table =
                    new TextTable(first.columns().stream().map(ColumnSpec::name).toList());
            int count = 0;
            for (Result.Rows page = first; page != null; page = nextPage(statement, page)) {
                page.rows().forEach(row -> table.add(texts(first.columns(), row)));
                count += page.rows().size();
            }
            out.printf(Locale.ROOT, "%s(%d %s)%n", table.render(), count, count == 1 ? "row" : "rows");
        }
    }

    private Result.@Nullable Rows nextPage(Prepared statement, Result.Rows page) {
        if (page.pagingState() == null) {
            return null;
        }
        Options next =
                new Options(List.of(), Options.DEFAULT_PAGE_SIZE, page.pagingState(), Mutation.NO_TIMESTAMP, null);
        Result result = engine.execute(caller, statement, next).join();
        return (Result.Rows) (result instanceof Result.Warned warned ? warned.result() : result);
    }

    private static List<String> texts(List<ColumnSpec> columns, byte[] @Nullable [] row) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            byte[] value = row[i];
            texts.add(
                    value == null
                            ? "null"
                            : ValueText.toPlainText(columns.get(i).type(), value));
        }
        return texts;
    }
}
