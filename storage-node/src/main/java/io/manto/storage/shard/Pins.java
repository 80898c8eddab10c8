package io.manto.storage.shard;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Command;
import java.util.ArrayList;
import java.util.List;

/** The parts of the log that the shard's replicas still need. The applier changes it, and any thread may ask. */
public final class Pins {
    /** So that the loss of one disk loses nothing that the log has given up. */
    private static final int COPIES_BEFORE_TRIM = 2;

    private volatile List<Held> held = List.of();

    private record Held(String holder, long offset, boolean onDisk, long expirySeconds) {}

    /** The offset below which no replica needs the log, and two have it on disk, unless only one is wanted. */
    public long trimPoint(int replicasWanted) {
        List<Held> pins = held;
        return pins.stream().filter(Held::onDisk).count() < Math.min(replicasWanted, COPIES_BEFORE_TRIM)
                ? 0
                : pins.stream().mapToLong(Held::offset).min().orElseThrow();
    }

    /** Pins lapse only here. Every live replica renews its own, so a dead one's does not last much longer than its lease. */
    void apply(Command.Pin pin, long recordOffset, long nowSeconds) {
        List<Held> next = new ArrayList<>(held);
        next.removeIf(old -> old.holder().equals(pin.holder()));
        next.add(new Held(
                pin.holder(), Math.min(pin.offset(), recordOffset), pin.onDisk(), nowSeconds + pin.leaseSeconds()));
        next.removeIf(any -> any.expirySeconds() <= nowSeconds);
        held = List.copyOf(next);
    }

    void save(ByteWriter out) {
        out.writeList(
                held,
                (writer, pin) -> writer.writeString(pin.holder())
                        .writeVarint(pin.offset())
                        .writeBoolean(pin.onDisk())
                        .writeVarint(pin.expirySeconds()));
    }

    void restore(ByteReader in) {
        held = in.readList(pin -> new Held(pin.readString(), pin.readVarlong(), pin.readBoolean(), pin.readVarlong()));
    }
}
