package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.CqlType;
import org.jspecify.annotations.Nullable;

/** The least or the greatest value. */
final class Extreme implements Accumulator {
    private final CqlType type;
    private final int sign;
    private byte @Nullable [] best;

    Extreme(CqlType type, boolean greatest) {
        this.type = type;
        this.sign = greatest ? 1 : -1;
    }

    @Override
    public void add(byte @Nullable [] value) {
        if (value != null && (best == null || Integer.signum(type.compare(value, best)) == sign)) {
            best = value;
        }
    }

    @Override
    public void merge(byte[] state) {
        add(new ByteReader(state).readNullableBytes());
    }

    @Override
    public byte[] state() {
        return new ByteWriter().writeBytes(best).toArray();
    }

    @Override
    public byte @Nullable [] result() {
        return best;
    }
}
