package io.manto.core.key;

import static java.util.Arrays.compareUnsigned;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Sets of keys, as lists of ranges that are ascending, disjoint and not empty. */
public final class KeyRanges {
    private static final Comparator<KeyRange> BY_START = Comparator.comparing(KeyRange::start, Arrays::compareUnsigned);

    private KeyRanges() {}

    /** Of ranges that are disjoint. Those that touch stay apart, since a range of one row can be looked up. */
    public static List<KeyRange> sorted(List<KeyRange> ranges) {
        if (ranges.size() < 2) {
            return ranges;
        }
        List<KeyRange> sorted = new ArrayList<>(ranges);
        sorted.sort(BY_START);
        return sorted;
    }

    /** Of any ranges. */
    public static List<KeyRange> union(List<KeyRange> ranges) {
        List<KeyRange> union = new ArrayList<>();
        for (KeyRange range : sorted(ranges)) {
            if (range.isEmpty()) {
                continue;
            }
            KeyRange last = union.isEmpty() ? null : union.get(union.size() - 1);
            if (last == null || compareUnsigned(last.end(), range.start()) < 0) {
                union.add(range);
            } else if (compareUnsigned(last.end(), range.end()) < 0) {
                union.set(union.size() - 1, new KeyRange(last.start(), range.end()));
            }
        }
        return union;
    }

    public static List<KeyRange> intersection(List<KeyRange> left, List<KeyRange> right) {
        List<KeyRange> intersection = new ArrayList<>();
        for (int i = 0, j = 0; i < left.size() && j < right.size(); ) {
            KeyRange common = left.get(i).intersect(right.get(j));
            if (!common.isEmpty()) {
                intersection.add(common);
            }
            if (compareUnsigned(left.get(i).end(), right.get(j).end()) < 0) {
                i++;
            } else {
                j++;
            }
        }
        return intersection;
    }
}
