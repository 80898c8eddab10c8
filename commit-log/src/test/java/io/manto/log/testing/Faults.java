package io.manto.log.testing;

/**
 * What goes wrong with appends to a {@link MemoryLog}. The first three are chances from 0 to 1.
 *
 * @param lost it fails, and is not in the log
 * @param unacknowledged it fails, but is in the log
 * @param late it fails, and enters the log up to two seconds later, behind records that were sent after it
 * @param delayMillis the most by which an append, its answer and a read are each held up
 */
public record Faults(double lost, double unacknowledged, double late, int delayMillis) {
    public static final Faults NONE = new Faults(0, 0, 0, 0);
    /** About one append in ten fails. */
    public static final Faults FREQUENT = new Faults(0.03, 0.03, 0.03, 3);
}
