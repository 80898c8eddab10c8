package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite.Kind;
import io.manto.core.error.Limits;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.term.BindVariables;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Marker;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermCompiler;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that come from no statement, but from a topic or a file, by the rules of INSERT and DELETE. A row is an
 * array of valid values by column id. Its mutations are on one partition, and have no timestamp, so log order wins.
 */
public final class RowWriter {
    private final Table table;
    private final int maxBytes;
    private final List<Column> primaryKey;
    private final List<Column> regular;
    private final Change insert;
    private final Change insertStatics;
    private final Change delete;

    public RowWriter(Schema schema, Table table) {
        this(schema, table, Limits.COMMAND_BYTES);
    }

    /** @param maxBytes of a row's mutations. Whoever allows more than a command holds must cut them up. */
    public RowWriter(Schema schema, Table table, int maxBytes) {
        this.maxBytes = maxBytes;
        TableWrite.checkTable(table);
        this.table = table;
        primaryKey = table.primaryKey();
        regular = table.columns(Column.Kind.REGULAR);
        Scope scope = new Scope(
                table,
                new TermCompiler(schema, table, new BindVariables(0)),
                new IfClause(table.id(), null, List.of()),
                new SizeRules(schema, table));
        Rows row = new Inserts.InsertedRow(table, markers(table.partitionKey()), markers(table.clustering()));
        Rows staticRow = new Inserts.InsertedRow(table, markers(table.partitionKey()), List.of());
        insert = new RowChange(scope, row, table.isCounter() ? Kind.UPDATE : Kind.INSERT, operations(table.columns()));
        insertStatics = new RowChange(scope, staticRow, Kind.UPDATE, operations(table.columns(Column.Kind.STATIC)));
        delete = new RowChange(scope, row, Kind.DELETE, List.of());
    }

    /** A row in which every value is {@link Values#UNSET}. */
    public static byte[] @Nullable [] blankRow(Table table) {
        byte[] @Nullable [] values = new byte[table.nextColumnId()][];
        Arrays.fill(values, Values.UNSET);
        return values;
    }

    /**
     * The mutations, or {@code INVALID}. An unset column keeps its stored value, a null deletes it, and a counter's value
     * is added to it. A row with nothing but its partition key and static values is the partition's static row.
     */
    public List<Mutation> insert(byte[] @Nullable [] values) {
        if (table.hasStatics() && isStaticRow(values)) {
            return bind(insertStatics, table.partitionKey(), values, table.defaultTimeToLive());
        }
        return bind(insert, primaryKey, values, table.defaultTimeToLive());
    }

    /** Deletes the row that has this primary key. The other values are ignored. */
    public List<Mutation> delete(byte[] @Nullable [] values) {
        return bind(delete, primaryKey, values, 0);
    }

    private boolean isStaticRow(byte[] @Nullable [] values) {
        return noneGiven(table.clustering(), values)
                && noneGiven(regular, values)
                && table.columns().stream()
                        .anyMatch(column -> column.isStatic() && !Values.isUnset(values[column.id()]));
    }

    private static boolean noneGiven(List<Column> columns, byte[] @Nullable [] values) {
        return columns.stream().noneMatch(column -> isGiven(values[column.id()]));
    }

    private static boolean isGiven(byte @Nullable [] value) {
        return value != null && !Values.isUnset(value);
    }

    private List<Mutation> bind(Change change, List<Column> key, byte[] @Nullable [] values, int ttl) {
        for (int i = 0; i < key.size(); i++) {
            if (!isGiven(values[key.get(i).id()])) {
                throw INVALID.exception(
                        "The primary key column %s has no value", key.get(i).name());
            }
        }
        Changes changes = new Changes(false, null, Mutation.NO_TIMESTAMP, maxBytes);
        change.addTo(
                changes, new Bindings(Arrays.asList(values), Bindings.NONE.environment()), Mutation.NO_TIMESTAMP, ttl);
        return changes.finish().mutations();
    }

    private static List<Term> markers(List<Column> columns) {
        return columns.stream().map(RowWriter::marker).toList();
    }

    private static Term marker(Column column) {
        return new Marker(column.id(), column.type());
    }

    private static List<Operation> operations(List<Column> columns) {
        return columns.stream()
                .filter(column -> !column.isPrimaryKey())
                .map(column -> column.type() == ScalarType.COUNTER
                        ? increment(column)
                        : Operation.assign(column, marker(column)))
                .toList();
    }

    /** A null adds nothing: it is how an export shows a counter that was never touched. */
    private static Operation increment(Column column) {
        return new Operation(column, (edits, bindings) -> {
            byte[] amount = bindings.values().get(column.id());
            if (amount != null && amount.length == Long.BYTES) {
                edits.add(new Edit.Increment(column.id(), Values.toLong(amount)), Long.BYTES);
            }
        });
    }
}
