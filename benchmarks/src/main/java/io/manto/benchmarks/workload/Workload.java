package io.manto.benchmarks.workload;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Numbered operations, with the right answer to each.
 *
 * @param operations how many, or {@link #TIMED} for as many as fit in a fixed time
 * @param statements taken in turn
 * @param then runs on the same clock, so that deferred work counts
 * @param alongside keeps running meanwhile, and is not measured
 * @param rowsEach how many rows one operation counts as
 */
public record Workload(
        String name,
        long operations,
        List<String> statements,
        LongFunction<Object[]> values,
        Check check,
        @Nullable Workload then,
        @Nullable Workload alongside,
        long rowsEach) {
    public static final long TIMED = 0;

    /** Whether these values of the first column are the right answer. */
    public interface Check {
        boolean holds(long operation, long[] firstColumn);
    }

    static Workload write(String name, long operations, String cql, LongFunction<Object[]> values) {
        return of(name, operations, List.of(cql), values, (operation, none) -> none.length == 0);
    }

    static Workload read(String name, String cql, LongFunction<Object[]> values, Check check) {
        return of(name, TIMED, List.of(cql), values, check);
    }

    static Workload of(
            String name, long operations, List<String> statements, LongFunction<Object[]> values, Check check) {
        return new Workload(name, operations, statements, values, check, null, null, 1);
    }

    Workload followedBy(Workload next) {
        return new Workload(name, operations, statements, values, check, next, alongside, rowsEach);
    }

    Workload under(String newName, Workload load) {
        return new Workload(newName, operations, statements, values, check, then, load, rowsEach);
    }

    Workload counting(long rows) {
        return new Workload(name, operations, statements, values, check, then, alongside, rows);
    }

    /** The same operations, from the first, for a fixed time. */
    public Workload timed() {
        return new Workload(name, TIMED, statements, values, check, null, alongside, rowsEach);
    }

    static Object[] bind(Object... values) {
        return values;
    }

    static boolean only(long[] ids, long id) {
        return ids.length == 1 && ids[0] == id;
    }

    /** Whether there are so many different ids, and each is one that is wanted. */
    static boolean each(long[] ids, int count, LongPredicate wanted) {
        long[] sorted = ids.clone();
        Arrays.sort(sorted);
        for (int i = 0; i < sorted.length; i++) {
            if (!wanted.test(sorted[i]) || (i > 0 && sorted[i] == sorted[i - 1])) {
                return false;
            }
        }
        return sorted.length == count;
    }
}
