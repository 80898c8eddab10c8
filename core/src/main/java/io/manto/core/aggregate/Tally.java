package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.Values;
import org.jspecify.annotations.Nullable;

/**
 * A count, sum or average. It is exact, so a value can be taken out again and leave no trace. Adding throws INVALID for a
 * decimal whose exponent is too extreme to sum.
 */
public final class Tally implements Accumulator {
    private final AggregateFunction function;
    private final @Nullable Total total;
    private long count;

    Tally(AggregateFunction function, @Nullable Total total) {
        this.function = function;
        this.total = total;
    }

    @Override
    public void add(byte @Nullable [] value) {
        change(value, 1);
    }

    /** Takes out a value that was added. */
    public void remove(byte @Nullable [] value) {
        change(value, -1);
    }

    private void change(byte @Nullable [] value, int sign) {
        if (value != null && total == null) {
            count += sign;
        } else if (value != null && total != null && value.length > 0) {
            total.add(value, sign);
            count += sign;
        }
    }

    @Override
    public void merge(byte[] state) {
        ByteReader in = new ByteReader(state);
        count += in.readVarlong();
        if (total != null) {
            total.merge(in);
        }
    }

    @Override
    public byte[] state() {
        ByteWriter out = new ByteWriter().writeVarint(count);
        if (total != null) {
            total.write(out);
        }
        return out.toArray();
    }

    @Override
    public byte[] result() {
        if (total == null) {
            return Values.ofLong(count);
        }
        return total.dividedBy(function == AggregateFunction.AVG ? Math.max(count, 1) : 1);
    }
}
