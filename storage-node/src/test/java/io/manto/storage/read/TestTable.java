package io.manto.storage.read;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.Values;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.ShardKeyShape;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Checkpoint;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import io.manto.storage.store.StoreOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A table in a real store, with a local and a partition index on every column, beside a map of the same rows. */
final class TestTable implements AutoCloseable {
    static final Column P = Column.partitionKey(0, "p", ScalarType.INT, 0);
    static final Column C = Column.clustering(1, "c", ScalarType.INT, 0, true);
    static final Column A = Column.regular(2, "a", ScalarType.INT);
    static final Column B = Column.regular(3, "b", ScalarType.INT);
    static final Column S = Column.ofStatic(4, "s", ScalarType.INT);
    static final Column TAGS = Column.regular(5, "tags", new SetType(ScalarType.INT, true));
    static final Column BLOB = Column.regular(6, "blob", ScalarType.BLOB);

    final Table table;
    final Store store;
    final NavigableMap<byte[], Row> rows = new TreeMap<>(Arrays::compareUnsigned);

    TestTable(Path directory, int bufferBytes, Column... columns) {
        List<Index> indexes = new ArrayList<>();
        for (Column column : columns) {
            indexes.add(index(column, Index.Kind.LOCAL));
            indexes.add(index(column, Index.Kind.PARTITION));
        }
        indexes.removeIf(index -> index.columnId() == BLOB.id());
        table = Table.builder(1, "ks", "t")
                .columns(List.of(columns))
                .indexes(indexes)
                .build();
        store = Store.open(directory, new StoreOptions(bufferBytes, false, new ShardKeyShape(), Runnable::run));
    }

    static Index index(Column column, Index.Kind kind) {
        int id = 100 + column.id() * 10 + (kind == Index.Kind.LOCAL ? 0 : 1);
        Index.Target target = column.equals(TAGS) ? Index.Target.VALUES : Index.Target.SIMPLE;
        return new Index(
                id, id, "i" + id, kind, column.id(), target, Index.Spelling.SAI, Map.of(), Folding.NONE, false);
    }

    byte[] partition(int value) {
        return RowKey.partitionPrefix(table, new byte[][] {Values.ofInt(value)});
    }

    static byte[] term(int value) {
        return IndexTerms.term(A, index(A, Index.Kind.LOCAL), Values.ofInt(value));
    }

    static Cell cell(Column column, int value) {
        return Cell.of(column.id(), Values.ofInt(value), 1);
    }

    RowKey key(int partition, int clustering) {
        byte[][] values = table.clustering().isEmpty() ? new byte[0][] : new byte[][] {Values.ofInt(clustering)};
        return RowKey.of(table, new byte[][] {Values.ofInt(partition)}, values);
    }

    /** Each key may be added once. */
    void add(RowKey key, List<Cell> cells) {
        Row row = new Row(key, cells);
        rows.put(key.bytes(), row);
        store.insert(
                new Section(table.storageId(), Area.ROWS).key(key.bytes()), StoredRow.encode(row, new ByteWriter()));
        for (Index index : row.hasLiveCells() ? table.indexes() : List.<Index>of()) {
            for (byte[] term : IndexTerms.of(table, index, row)) {
                store.insert(new IndexSection(index).entry(term, key.bytes()), Bytes.EMPTY);
            }
        }
        store.checkpoint(new Checkpoint("topic", rows.size(), 0, Bytes.EMPTY));
    }

    ReadResult read(ReadRequest request, long budget) {
        try (Snapshot snapshot = store.snapshot()) {
            return Reads.read(snapshot, table, request, new Work(budget));
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
