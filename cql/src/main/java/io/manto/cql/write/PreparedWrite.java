package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Modification;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.Statement;
import io.manto.cql.syntax.Statement.Batch;
import io.manto.cql.term.BindVariables;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An INSERT, UPDATE, DELETE or BATCH, checked against one version of the schema. */
public final class PreparedWrite {
    private final List<TableWrite> writes;
    private final Batch.@Nullable Kind batchKind;
    private final Attributes batchAttributes;
    private final BindVariables markers;
    private final List<ColumnSpec> variables;
    private final @Nullable ConditionReport report;

    private PreparedWrite(
            List<TableWrite> writes,
            Batch.@Nullable Kind batchKind,
            Attributes batchAttributes,
            BindVariables markers) {
        this.writes = writes;
        this.batchKind = batchKind;
        this.batchAttributes = batchAttributes;
        this.markers = markers;
        this.variables = markers.list();
        this.report = ConditionReport.of(writes, batchKind != null);
    }

    /** The write, or the error that says what is wrong with it. The keyspace is the session's. */
    public static PreparedWrite compile(Schema schema, @Nullable String keyspace, ParsedStatement parsed) {
        BindVariables markers = new BindVariables(parsed.bindMarkers());
        Statement statement = parsed.statement();
        if (statement instanceof Modification modification) {
            TableWrite write = TableWrite.compile(schema, keyspace, modification, markers);
            return new PreparedWrite(List.of(write), null, Attributes.NONE, markers);
        }
        if (!(statement instanceof Batch batch)) {
            throw INVALID.exception("Only INSERT, UPDATE, DELETE and BATCH statements are writes");
        }
        BatchRules.checkCount(batch.statements().size());
        List<TableWrite> writes = batch.statements().stream()
                .map(modification -> TableWrite.compile(schema, keyspace, modification, markers))
                .toList();
        BatchRules.check(batch.kind(), batch.using(), writes);
        Table first = writes.isEmpty()
                ? Table.builder(0, "", "").build()
                : writes.get(0).table();
        Attributes attributes = Attributes.compile(batch.using(), new TermCompiler(schema, first, markers));
        return new PreparedWrite(writes, batch.kind(), attributes, markers);
    }

    /**
     * Binds a batch that a client put together from separate statements, each with its own values.
     *
     * @param timestamp as for {@link #bind}
     */
    public static BoundWrite bindBatch(
            Batch.Kind kind, List<PreparedWrite> statements, List<Bindings> bindings, long timestamp) {
        BatchRules.checkCount(statements.size());
        List<TableWrite> writes = new ArrayList<>(statements.size());
        for (PreparedWrite statement : statements) {
            if (statement.batchKind != null) {
                throw INVALID.exception(
                        "Invalid statement in batch: only UPDATE, INSERT and DELETE statements are allowed.");
            }
            writes.add(statement.writes.get(0));
        }
        BatchRules.check(kind, writes);
        Changes changes = new Changes(kind == Batch.Kind.LOGGED, ConditionReport.of(writes, true), timestamp);
        for (int i = 0; i < writes.size(); i++) {
            statements.get(i).markers.check(bindings.get(i));
            writes.get(i).addTo(changes, bindings.get(i));
        }
        return changes.finish();
    }

    /**
     * One execution's mutations and conditions, or {@code INVALID}.
     *
     * @param timestamp the client's default, or {@code Mutation.NO_TIMESTAMP}. Conditional writes and counters, which
     *     the log orders, ignore it.
     */
    public BoundWrite bind(Bindings bindings, long timestamp) {
        markers.check(bindings);
        Changes changes =
                new Changes(batchKind == Batch.Kind.LOGGED, report, batchAttributes.timestamp(bindings, timestamp));
        for (int i = 0; i < writes.size(); i++) {
            writes.get(i).addTo(changes, bindings);
        }
        return changes.finish();
    }

    public List<ColumnSpec> variables() {
        return variables;
    }

    /** The markers that make up the partition key, by which a driver routes; none unless they are all of it. */
    public List<Integer> partitionKeyVariables() {
        return tables().size() == 1 ? writes.get(writes.size() - 1).change().partitionKeyVariables() : List.of();
    }

    /** Those that it writes to, each once. */
    public List<Table> tables() {
        return writes.stream().map(TableWrite::table).distinct().toList();
    }
}
