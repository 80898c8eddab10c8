package io.manto.storage.read;

import static io.manto.core.read.ReadRequest.Shape.PLAIN;
import static io.manto.storage.read.TestTable.A;
import static io.manto.storage.read.TestTable.B;
import static io.manto.storage.read.TestTable.BLOB;
import static io.manto.storage.read.TestTable.C;
import static io.manto.storage.read.TestTable.P;
import static io.manto.storage.read.TestTable.cell;
import static io.manto.storage.read.TestTable.index;
import static io.manto.storage.read.TestTable.term;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.manto.core.aggregate.Accumulator;
import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.key.KeyRange;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadRequest.Shape;
import io.manto.core.read.ReadRequest.Window;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.row.Cell;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.storage.store.Snapshot;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What reads cost, and where they stop. */
class ReadsTest {
    private static final int ROWS = 10_000;
    private static final Index BY_A = index(A, Index.Kind.LOCAL);
    private static final Index BY_B = index(B, Index.Kind.LOCAL);

    private static TestTable data;

    /** Ten partitions. Column a is unique, and b is 0 in half of the rows and has 50 values in the others. */
    @BeforeAll
    static void fill(@TempDir Path directory) {
        data = new TestTable(directory, 1 << 20, P, C, A, B);
        for (int i = 0; i < ROWS; i++) {
            data.add(data.key(i % 10, i), List.of(cell(A, i), cell(B, i % 2 == 0 ? 0 : i % 100)));
        }
    }

    @AfterAll
    static void close() {
        data.close();
    }

    @Test
    void aCommonTermStopsAtTheLimit() {
        ReadResult result = read(new IndexScan.Term(BY_B.storageId(), term(0)), between(B, 0, 1), PLAIN, 5);
        assertThat(result.rows()).hasSize(5);
        assertThat(result.entriesRead()).isEqualTo(5);
        assertThat(result.rowsRead()).isEqualTo(5);
    }

    @Test
    void anIntersectionCostsWhatItsSparsestPartDoes() {
        IndexScan both = new IndexScan.Intersection(List.of(
                new IndexScan.Term(BY_B.storageId(), term(0)), new IndexScan.Term(BY_A.storageId(), term(5000))));
        ReadResult result = read(both, between(A, 5000, 5001), PLAIN, 100);
        assertThat(result.rows()).hasSize(1);
        assertThat(result.entriesRead()).isLessThan(10);
    }

    @Test
    void aNarrowRangeUsesTheIndexAndAWideOneTheTable() {
        ReadResult narrow = read(range(100, 400), between(A, 100, 400), PLAIN, 20);
        assertThat(narrow.entriesRead()).isEqualTo(300);
        assertThat(narrow.rowsRead()).isEqualTo(20);
        ReadResult wide = read(range(0, ROWS), between(A, 0, ROWS), PLAIN, 20);
        assertThat(wide.entriesRead()).isZero();
        assertThat(wide.rowsRead()).isEqualTo(20);
    }

    @Test
    void theFirstRowsOfALargeRangeCostFewEntries(@TempDir Path directory) {
        try (TestTable spread = new TestTable(directory, 256 << 10, P, A)) {
            for (int i = 0; i < 10 * ROWS; i++) {
                spread.add(spread.key(i, 0), List.of(cell(A, i)));
            }
            byte[] after = null;
            for (int page = 0; page < 20; page++) {
                Window window = new Window(after, 0, 10);
                ReadResult indexed = spread.read(
                        request(range(0, 2000), between(A, 0, 2000), PLAIN, window, List.of(), null), Long.MAX_VALUE);
                ReadResult scanned =
                        spread.read(request(null, between(A, 0, 2000), PLAIN, window, List.of(), null), Long.MAX_VALUE);
                assertThat(indexed.rows()).usingRecursiveComparison().isEqualTo(scanned.rows());
                assertThat(indexed.entriesRead()).isBetween(10L, 400L);
                after = indexed.resumeAfter();
            }
        }
    }

    @Test
    void anIndexOrderReadsOnlyItsPageOrOnlyTheMatches() {
        Shape descending = new Shape(BY_A.storageId(), true, true, Integer.MAX_VALUE);
        ReadResult top = read(null, Predicate.ALWAYS, descending, 3);
        assertThat(top.rows().get(0).row().value(A)).isEqualTo(Values.ofInt(ROWS - 1));
        assertThat(top.rowsRead()).isEqualTo(3);
        ReadResult rare = read(new IndexScan.Term(BY_B.storageId(), term(7)), between(B, 7, 8), descending, 50);
        assertThat(rare.rows()).hasSize(50);
        assertThat(rare.rowsRead()).isEqualTo(150);
    }

    @Test
    void anIndexOrderFetchesOnlyTheRowsThatAnotherIndexHasToo(@TempDir Path directory) {
        try (TestTable spread = new TestTable(directory, 256 << 10, P, A, B)) {
            for (int i = 0; i < ROWS; i++) {
                spread.add(spread.key(i, 0), List.of(cell(A, i), cell(B, i % 10)));
            }
            IndexScan scan = new IndexScan.Term(BY_B.storageId(), term(7));
            Shape byA = new Shape(BY_A.storageId(), false, true, Integer.MAX_VALUE);
            ReadResult result = spread.read(
                    request(scan, between(B, 7, 8), byA, new Window(null, 0, 3), List.of(), null), Work.DEFAULT_BUDGET);

            assertThat(result.rows())
                    .map(found -> Values.toInt(found.row().value(A)))
                    .containsExactly(7, 17, 27);
            assertThat(result.rowsRead()).isEqualTo(3);
            assertThat(result.entriesRead()).isLessThan(100);
        }
    }

    @Test
    void distinctSeeksPastEachPartition() {
        ReadResult result = read(null, Predicate.ALWAYS, new Shape(Shape.KEY_ORDER, false, true, 1), 100);
        assertThat(result.rows()).hasSize(10);
        assertThat(result.rowsRead()).isEqualTo(10);
    }

    @Test
    void aggregatesAddUpOverPagesWhateverTheLimit() {
        List<AggregateCall> calls = List.of(new AggregateCall(AggregateFunction.SUM, A.id()));
        Accumulator sum = AggregateFunction.SUM.start(ScalarType.INT);
        byte[] after = null;
        int pages = 0;
        do {
            ReadResult result =
                    data.read(request(null, Predicate.ALWAYS, PLAIN, new Window(after, 0, 1), calls, null), 15_000);
            assertThat(result.rows()).hasSize(1);
            sum.merge(result.partials().get(0));
            after = result.resumeAfter();
            pages++;
        } while (after != null);
        assertThat(pages).isEqualTo(3);
        assertThat(sum.result()).isEqualTo(Values.ofInt(ROWS * (ROWS - 1) / 2));
    }

    @Test
    void aPageEndsAtItsBytesUnlessTheLargeCellsAreLeftOut(@TempDir Path directory) {
        try (TestTable large = new TestTable(directory, 1 << 20, P, BLOB)) {
            for (int i = 0; i < 5; i++) {
                large.add(large.key(i, 0), List.of(Cell.of(BLOB.id(), new byte[Limits.PAGE_BYTES / 2], 1)));
            }
            Window window = new Window(null, 0, 100);
            ReadResult whole = large.read(request(null, Predicate.ALWAYS, PLAIN, window, List.of(), null), 100_000);
            assertThat(whole.rows()).hasSize(2);
            assertThat(whole.resumeAfter()).isEqualTo(whole.rows().get(1).position());
            ReadRequest keysOnly = request(null, Predicate.ALWAYS, PLAIN, window, List.of(), new BitSet());
            assertThat(large.read(keysOnly, 100_000).rows()).hasSize(5);
        }
    }

    @Test
    void aMalformedPositionOnlySkipsRowsOrIsRefused() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            Shape shape = i % 2 == 0
                    ? new Shape(BY_B.storageId(), random.nextBoolean(), true, Integer.MAX_VALUE)
                    : new Shape(Shape.KEY_ORDER, random.nextBoolean(), true, 2);
            IndexScan scan = i % 3 == 0 ? null : new IndexScan.Term(BY_B.storageId(), term(0));
            byte[] real = read(scan, between(B, 0, 1), shape, 1).rows().get(0).position();
            byte[] after = Arrays.copyOf(real, 1 + random.nextInt(real.length + 3));
            after[random.nextInt(after.length)] ^= (byte) (random.nextInt(2) * random.nextInt());
            Window window = new Window(after, random.nextInt(4) - 1, 3);
            try {
                assertThat(data.read(request(scan, between(B, 0, 1), shape, window, List.of(), null), 1000)
                                .rows())
                        .allMatch(found -> between(B, 0, 1).test(data.table, found.row()))
                        .extracting(found -> found.row().key())
                        .doesNotHaveDuplicates();
            } catch (MantoException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID);
            }
        }
    }

    @Test
    void aLookupGivesATermsKeysInOrder() {
        List<byte[]> expected = data.rows.values().stream()
                .filter(row -> between(B, 7, 8).test(data.table, row))
                .map(row -> row.key().bytes())
                .toList();
        try (Snapshot snapshot = data.store.snapshot()) {
            KeyRange keys = new KeyRange(expected.get(10), KeyRange.ALL.end());
            assertThat(Reads.lookUp(snapshot, BY_B, new TermLookup(new Freshness(0, true), 0, term(7), keys, 30)))
                    .containsExactlyElementsOf(expected.subList(10, 40));
        }
    }

    @Test
    void statisticsAreClose() {
        try (Snapshot snapshot = data.store.snapshot()) {
            IndexStatistics unique = Reads.statistics(snapshot, BY_A);
            assertThat(unique.entries()).isCloseTo(ROWS, withinPercentage(10));
            assertThat(unique.distinctTerms()).isEqualTo(unique.entries());
            IndexStatistics skewed = Reads.statistics(snapshot, BY_B);
            assertThat(skewed.distinctTerms()).isCloseTo(51, withinPercentage(20));
            assertThat(skewed.commonTerms().get(0).term()).isEqualTo(term(0));
            assertThat(skewed.commonTerms().get(0).entries()).isCloseTo(ROWS / 2, withinPercentage(10));
        }
    }

    private static IndexScan range(int from, int to) {
        return new IndexScan.TermRange(BY_A.storageId(), new KeyRange(term(from), term(to)));
    }

    private static Predicate between(Column column, int from, int to) {
        List<byte[]> values = IntStream.range(from, to).mapToObj(Values::ofInt).toList();
        return new Predicate.In(column.id(), false, values, Folding.NONE);
    }

    private static ReadResult read(IndexScan scan, Predicate filter, Shape shape, int limit) {
        return data.read(
                request(scan, filter, shape, new Window(null, 0, limit), List.of(), null), Work.DEFAULT_BUDGET);
    }

    private static ReadRequest request(
            IndexScan scan, Predicate filter, Shape shape, Window window, List<AggregateCall> calls, BitSet columns) {
        return new ReadRequest(
                new Freshness(0, true), 1, List.of(KeyRange.ALL), scan, filter, shape, window, calls, columns);
    }
}
