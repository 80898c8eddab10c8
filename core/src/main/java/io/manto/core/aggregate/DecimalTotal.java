package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Decimals. The result has as many places as the finest value still in the sum. */
final class DecimalTotal implements Total {
    private final NavigableMap<Integer, Long> valuesByScale = new TreeMap<>();
    private BigDecimal sum = BigDecimal.ZERO;

    @Override
    public void add(byte[] value, int sign) {
        BigDecimal number = AggregateFunction.summable(value);
        sum = sign > 0 ? sum.add(number) : sum.subtract(number);
        count(number.scale(), sign);
    }

    private void count(int scale, long values) {
        valuesByScale.merge(scale, values, (had, more) -> had + more == 0 ? null : had + more);
    }

    @Override
    public void merge(ByteReader state) {
        sum = sum.add(Values.toDecimal(state.readBytes()));
        for (int left = state.readCount(); left > 0; left--) {
            count(state.readInt(), state.readVarlong());
        }
    }

    @Override
    public void write(ByteWriter state) {
        state.writeBytes(Values.ofDecimal(sum))
                .writeList(
                        valuesByScale.entrySet(),
                        (out, entry) -> out.writeInt(entry.getKey()).writeVarint(entry.getValue()));
    }

    @Override
    public byte[] dividedBy(long divisor) {
        int scale = valuesByScale.isEmpty() ? 0 : Math.max(0, valuesByScale.lastKey());
        return Values.ofDecimal(sum.divide(BigDecimal.valueOf(divisor), scale, RoundingMode.HALF_EVEN));
    }
}
