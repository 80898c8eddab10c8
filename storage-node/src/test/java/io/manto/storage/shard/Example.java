package io.manto.storage.shard;

import io.manto.core.command.Command;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The table {@code t (p, c, s STATIC, a, b, data, PRIMARY KEY (p, c))}, and ways to change it and its schema. */
public final class Example {
    public static final Column P = Column.partitionKey(0, "p", ScalarType.INT, 0);
    public static final Column C = Column.clustering(1, "c", ScalarType.INT, 0, false);
    public static final Column S = Column.ofStatic(2, "s", ScalarType.INT);
    public static final Column A = Column.regular(3, "a", ScalarType.INT);
    public static final Column B = Column.regular(4, "b", ScalarType.INT);
    public static final Column DATA = Column.regular(5, "data", ScalarType.BLOB);
    public static final Table TABLE =
            Table.builder(1, "ks", "t").columns(List.of(P, C, S, A, B, DATA)).build();
    public static final Schema SCHEMA = withNew(Schema.EMPTY, id -> TABLE);

    private Example() {}

    public static Table table(Schema schema) {
        return schema.findTable(TABLE.id());
    }

    /** The id that the last change handed out. */
    public static int newestId(Schema schema) {
        return schema.nextId() - 1;
    }

    public static Schema withIndex(Schema schema, Index.Kind kind, Column column) {
        return withNew(schema, id -> {
            List<Index> indexes = new ArrayList<>(table(schema).indexes());
            indexes.add(new Index(
                    id,
                    id,
                    "i" + id,
                    kind,
                    column.id(),
                    Index.Target.SIMPLE,
                    Index.Spelling.LEGACY,
                    Map.of(),
                    Folding.NONE,
                    false));
            return table(schema).toBuilder().indexes(indexes).build();
        });
    }

    /** {@code SELECT a, p, c FROM t WHERE a IS NOT NULL}, keyed by all three. */
    public static Schema withViewByA(Schema schema) {
        return withNew(
                schema,
                id -> Table.builder(id, "ks", "v" + id)
                        .columns(List.of(
                                Column.partitionKey(A.id(), "a", ScalarType.INT, 0),
                                Column.clustering(P.id(), "p", ScalarType.INT, 0, false),
                                Column.clustering(C.id(), "c", ScalarType.INT, 1, false)))
                        .view(new ViewDefinition(
                                TABLE.id(), false, "", new Predicate.NotNull(A.id()), false, List.of()))
                        .build());
    }

    public static Schema withGcGrace(Schema schema, int seconds) {
        TableOptions options = new TableOptions(Map.of("gc_grace_seconds", String.valueOf(seconds)), Map.of());
        return schema.edit()
                .put(table(schema).toBuilder().options(options).build())
                .build();
    }

    /** For a table with no index or view. */
    public static Schema truncated(Schema schema) {
        return withNew(schema, id -> table(schema).toBuilder().storageId(id).build());
    }

    public static Schema withNew(Schema schema, IntFunction<Table> table) {
        Schema.Editor editor = schema.edit();
        return editor.put(table.apply(editor.newId())).build();
    }

    public static byte[] partition(int p) {
        return RowKey.partitionPrefix(TABLE, new byte[][] {Values.ofInt(p)});
    }

    public static RowKey key(int p, int c) {
        return RowKey.of(TABLE, new byte[][] {Values.ofInt(p)}, new byte[][] {Values.ofInt(c)});
    }

    public static Edit set(Column column, @Nullable Integer value) {
        return new Edit.Assign(column.id(), value == null ? null : Values.ofInt(value));
    }

    public static RowWrite insert(int p, int c, long timestamp, int ttl, Edit... edits) {
        return new RowWrite(TABLE.id(), key(p, c), RowWrite.Kind.INSERT, timestamp, ttl, List.of(edits));
    }

    public static Command insert(int p, int c, Edit... edits) {
        return write(insert(p, c, Mutation.NO_TIMESTAMP, 0, edits));
    }

    public static Mutation deletePartition(int p, long timestamp) {
        return new Mutation.RangeDelete(TABLE.id(), KeyRange.prefixed(partition(p)), timestamp);
    }

    public static Command write(Mutation... mutations) {
        return Command.Write.of(List.of(mutations));
    }

    public static @Nullable Integer intOf(Row row, Column column) {
        byte[] value = row.value(column);
        return value == null ? null : Values.toInt(value);
    }
}
