package io.manto.gateway.security;

import io.manto.core.predicate.Predicate;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.core.schema.Column;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Statement;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Planner;
import io.manto.gateway.engine.QueryEngine;
import io.manto.gateway.engine.Result;
import io.manto.log.Catalog;
import io.manto.log.LogCatalog;
import io.manto.log.PackingCommandLog;
import io.manto.log.testing.MemoryLogs;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** The real engine, schema log and security, over plans that do no more than create and drop empty things. */
final class SecuredGateway implements Planner, AutoCloseable {
    private final ThreadSchedulers schedulers = new ThreadSchedulers();
    private final MemoryLogs logs = new MemoryLogs(schedulers, new Random(1), 1);
    private final Scheduler scheduler = schedulers.create("gateway");
    private final Catalog catalog = LogCatalog.follow(logs.schema(), scheduler);
    private final SchemaWriter writer = new SchemaWriter(
            new Backend(logs.shardMap(), catalog, new PackingCommandLog(logs, scheduler::nowMicros), null, scheduler));

    /** As after a restart with this policy. */
    Engine start(AccessPolicy policy) {
        Security security = new Security(catalog, writer, policy);
        security.createFirstSuperuser().join();
        return new QueryEngine(catalog, security.guard(this), security.logins());
    }

    @Override
    public Plan plan(ParsedStatement parsed, String keyspace, Schema planned) {
        return (caller, options) -> writer.change(schema -> apply(parsed.statement(), schema));
    }

    @Override
    public CompletableFuture<Result> executeBatch(
            Caller caller, Engine.BatchKind kind, List<BoundPlan> writes, Options options) {
        return CompletableFuture.completedFuture(Result.DONE);
    }

    @Override
    public void close() {
        schedulers.close();
    }

    private static SchemaWriter.Proposal apply(Statement statement, Schema schema) {
        Schema.Editor editor = schema.edit();
        if (statement instanceof SchemaStatement.CreateKeyspace create) {
            editor.put(new Keyspace(editor.newId(), create.name(), Map.of(), true, List.of()));
            return created(editor, Result.SchemaChanged.Target.KEYSPACE, create.name(), "");
        }
        if (statement instanceof SchemaStatement.CreateTable create && !create.ifNotExists()) {
            editor.put(table(editor, create.name()).build());
            return created(
                    editor,
                    Result.SchemaChanged.Target.TABLE,
                    create.name().keyspace(),
                    create.name().name());
        }
        if (statement instanceof SchemaStatement.CreateView create) {
            Table base = schema.findTable(
                    create.name().keyspace(), create.query().table().name());
            editor.put(table(editor, create.name())
                    .view(new ViewDefinition(base.id(), true, "", Predicate.ALWAYS, false, List.of()))
                    .build());
            return new SchemaWriter.Proposal(editor.build(), Result.DONE);
        }
        if (statement instanceof SchemaStatement.DropTable drop) {
            return new SchemaWriter.Proposal(
                    editor.remove(schema.findTable(
                                    drop.name().keyspace(), drop.name().name()))
                            .build(),
                    Result.DONE);
        }
        return new SchemaWriter.Proposal(schema, Result.DONE);
    }

    private static Table.Builder table(Schema.Editor editor, Name name) {
        return Table.builder(editor.newId(), name.keyspace(), name.name())
                .storageId(editor.newId())
                .columns(List.of(new Column(0, "p", ScalarType.INT, Column.Kind.PARTITION_KEY, 0, false)));
    }

    private static SchemaWriter.Proposal created(
            Schema.Editor editor, Result.SchemaChanged.Target target, String keyspace, String name) {
        return new SchemaWriter.Proposal(
                editor.build(), new Result.SchemaChanged(Result.SchemaChanged.Change.CREATED, target, keyspace, name));
    }
}
