package io.manto.storage.read;

import static io.manto.storage.read.TestTable.A;
import static io.manto.storage.read.TestTable.B;
import static io.manto.storage.read.TestTable.C;
import static io.manto.storage.read.TestTable.P;
import static io.manto.storage.read.TestTable.S;
import static io.manto.storage.read.TestTable.TAGS;
import static io.manto.storage.read.TestTable.cell;
import static io.manto.storage.read.TestTable.index;
import static io.manto.storage.read.TestTable.term;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.manto.core.bytes.Bytes;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.FoundRow;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.type.Composites;
import io.manto.core.type.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random queries, at random page sizes and budgets, against a filter over a sorted map. */
class ReadsModelTest {
    private static final int PARTITIONS = 60;
    private static final int VALUES = 12;
    private static final int DROPPED_COLUMN = 9;

    private record Condition(IndexScan scan, Predicate filter) {}

    @TempDir
    Path directory;

    private Random random;
    private TestTable data;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void everyPlanGivesTheFilteredScan(int seed) {
        random = new Random(seed);
        Column[][] shapes = {{P, C, A, B, S, TAGS}, {P, C, A, B, TAGS}, {P, A, B, TAGS}};
        try (TestTable table = new TestTable(directory, 20_000, shapes[seed % 3])) {
            data = table;
            fill();
            int rowsSeen = 0;
            for (int query = 0; query < 400; query++) {
                Condition condition = random.nextInt(6) == 0 ? new Condition(null, Predicate.ALWAYS) : condition(2);
                List<KeyRange> ranges = ranges();
                ReadRequest.Shape shape = shape();
                List<String> expected = expected(ranges, condition.filter, shape);
                assertThat(readAll(ranges, condition, shape))
                        .as("query %d: %s %s", query, shape, condition)
                        .isEqualTo(expected);
                rowsSeen += expected.size();
            }
            assertThat(rowsSeen).isGreaterThan(1000);
        }
    }

    private void fill() {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            if (data.table.hasStatics() && random.nextInt(3) > 0) {
                data.add(RowKey.ofStatic(data.partition(partition)), maybeDead(cell(S, random.nextInt(VALUES))));
            }
            int rows = data.table.clustering().isEmpty() ? 1 : random.nextInt(4) * random.nextInt(12);
            for (int clustering = 0; clustering < rows; clustering++) {
                List<Cell> cells = new ArrayList<>(maybeDead(cell(A, random.nextInt(VALUES))));
                if (cells.get(0).columnId() == A.id() && random.nextInt(4) > 0) {
                    int tag = random.nextInt(VALUES);
                    byte[] tags = Composites.packElements(List.of(Values.ofInt(tag), Values.ofInt(tag + 2)));
                    cells.addAll(List.of(cell(B, random.nextInt(3)), Cell.of(TAGS.id(), tags, 1)));
                }
                data.add(data.key(partition, clustering), cells);
            }
        }
    }

    private List<Cell> maybeDead(Cell cell) {
        return List.of(
                switch (random.nextInt(8)) {
                    case 0 -> new Cell(cell.columnId(), null, null, 1, 0, 1);
                    case 1 -> Cell.of(DROPPED_COLUMN, Bytes.EMPTY, 1);
                    default -> cell;
                });
    }

    private Condition condition(int depth) {
        if (depth > 0 && random.nextBoolean()) {
            List<Condition> parts = Stream.generate(() -> condition(depth - 1))
                    .limit(random.nextInt(10) == 0 ? 10 : 2)
                    .toList();
            List<IndexScan> scans = Lists.transform(parts, Condition::scan);
            List<Predicate> filters = Lists.transform(parts, Condition::filter);
            return random.nextBoolean()
                    ? new Condition(new IndexScan.Intersection(scans), new Predicate.And(filters))
                    : new Condition(new IndexScan.Union(scans), new Predicate.Or(filters));
        }
        Index index = anyIndex();
        int low = random.nextInt(index.columnId() == B.id() ? 3 : VALUES);
        int count = random.nextBoolean() ? 1 : 1 + random.nextInt(VALUES);
        List<Predicate> values = IntStream.range(low, low + count)
                .mapToObj(Values::ofInt)
                .<Predicate>map(value -> index.columnId() == TAGS.id()
                        ? new Predicate.Contains(index.columnId(), value, Folding.NONE)
                        : new Predicate.In(index.columnId(), false, List.of(value), Folding.NONE))
                .toList();
        IndexScan scan = count == 1
                ? new IndexScan.Term(index.storageId(), term(low))
                : new IndexScan.TermRange(index.storageId(), new KeyRange(term(low), term(low + count)));
        return new Condition(scan, new Predicate.Or(values));
    }

    private Index anyIndex() {
        return data.table.indexes().get(random.nextInt(data.table.indexes().size()));
    }

    private ReadRequest.Shape shape() {
        Index order = anyIndex();
        if (random.nextInt(3) == 0 && order.target().isWholeValue()) {
            return new ReadRequest.Shape(
                    order.storageId(), random.nextBoolean(), random.nextBoolean(), Integer.MAX_VALUE);
        }
        int perPartition = random.nextInt(3) == 0 ? 1 + random.nextInt(3) : Integer.MAX_VALUE;
        return new ReadRequest.Shape(
                ReadRequest.Shape.KEY_ORDER, random.nextBoolean(), random.nextBoolean(), perPartition);
    }

    private List<KeyRange> ranges() {
        if (random.nextInt(3) == 0) {
            return List.of(KeyRange.ALL);
        }
        if (random.nextInt(4) == 0) {
            return List.of(KeyRange.prefixed(data.partition(random.nextInt(PARTITIONS))));
        }
        TreeSet<byte[]> cuts = new TreeSet<>(Arrays::compareUnsigned);
        int partition = random.nextInt(PARTITIONS);
        boolean isOnePartition = random.nextBoolean();
        for (int i = 2 + random.nextInt(5); i > 0; i--) {
            byte[] key = data.key(isOnePartition ? partition : random.nextInt(PARTITIONS), random.nextInt(20))
                    .bytes();
            int length = random.nextInt(4) > 0 ? key.length : random.nextBoolean() ? 8 : RowKey.partitionEnd(key, 0);
            cuts.add(random.nextBoolean() ? Arrays.copyOf(key, length) : KeyRange.after(Arrays.copyOf(key, length)));
        }
        List<KeyRange> ranges = new ArrayList<>();
        while (cuts.size() > 1) {
            ranges.add(new KeyRange(cuts.pollFirst(), cuts.pollFirst()));
        }
        return ranges;
    }

    private List<String> expected(List<KeyRange> ranges, Predicate filter, ReadRequest.Shape shape) {
        NavigableMap<byte[], Row> matches = new TreeMap<>(Arrays::compareUnsigned);
        for (Row stored : data.rows.values()) {
            byte[] partition = stored.key().partitionPrefix();
            Row statics = data.rows.get(RowKey.ofStatic(partition).bytes());
            boolean isStatic = stored.key().isStatic();
            Row row = isStatic || statics == null ? stored : stored.withStatics(statics);
            if (stored.isLive(data.table)
                    && (!isStatic || (shape.staticRows() && liveRowsIn(partition) == 1))
                    && ranges.stream()
                            .anyMatch(range -> range.contains(row.key().bytes()))
                    && filter.test(data.table, row)) {
                matches.put(Bytes.concat(orderTerm(shape, row), row.key().bytes()), row);
            }
        }
        Map<RowKey, Integer> counts = new HashMap<>();
        List<String> expected = new ArrayList<>();
        (shape.reversed() ? matches.descendingMap() : matches).forEach((position, row) -> {
            if (counts.merge(RowKey.ofStatic(row.key().partitionPrefix()), 1, Integer::sum)
                    <= shape.perPartitionLimit()) {
                expected.add(describe(position, row));
            }
        });
        return expected;
    }

    private long liveRowsIn(byte[] partition) {
        return data.rows.subMap(partition, KeyRange.after(partition)).values().stream()
                .filter(row -> row.isLive(data.table))
                .count();
    }

    private byte[] orderTerm(ReadRequest.Shape shape, Row row) {
        for (Index index : data.table.indexes()) {
            if (index.storageId() == shape.orderIndex()) {
                Column column = data.table.column(index.columnId());
                return IndexTerms.term(column, index, row.value(column));
            }
        }
        return Bytes.EMPTY;
    }

    private List<String> readAll(List<KeyRange> ranges, Condition condition, ReadRequest.Shape shape) {
        List<FoundRow> rows = new ArrayList<>();
        int maxLimit = random.nextBoolean() ? 6 : 400;
        int maxBudget = random.nextBoolean() ? 60 : 100_000;
        byte[] after = null;
        do {
            int limit = 1 + random.nextInt(maxLimit);
            var window = new ReadRequest.Window(after, rowsInPartitionOf(after, rows), limit);
            ReadResult result = data.read(
                    new ReadRequest(
                            new Freshness(0, true),
                            1,
                            ranges,
                            condition.scan,
                            condition.filter,
                            shape,
                            window,
                            List.of(),
                            null),
                    1 + random.nextInt(maxBudget));
            assertThat(result.rows()).hasSizeLessThanOrEqualTo(limit);
            assertThat(after != null && Arrays.equals(result.resumeAfter(), after))
                    .as("is stuck")
                    .isFalse();
            rows.addAll(result.rows());
            after = result.resumeAfter();
        } while (after != null);
        return rows.stream()
                .map(found -> describe(found.position(), found.row()))
                .toList();
    }

    private static int rowsInPartitionOf(byte[] position, List<FoundRow> rows) {
        int count = 0;
        while (count < rows.size()
                && Bytes.startsWith(
                        position, rows.get(rows.size() - 1 - count).row().key().partitionPrefix())) {
            count++;
        }
        return count;
    }

    private static String describe(byte[] position, Row row) {
        return HexFormat.of().formatHex(position) + Arrays.toString(row.value(A)) + Arrays.toString(row.value(S));
    }
}
