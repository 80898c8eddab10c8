package io.manto.storage.read;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** OR: a merge of the parts, in which only those that have fallen behind move. */
final class Union implements Candidates {
    @SuppressWarnings("ArrayRecordComponent") // Heads are only ever ordered.
    private record Head(Candidates part, byte[] candidate, byte[] reached) {}

    private final Direction direction;
    private final PriorityQueue<Head> heads;
    private List<Candidates> unstarted;

    Union(List<Candidates> parts, Direction direction) {
        this.direction = direction;
        this.heads = new PriorityQueue<>(Comparator.comparing(Head::reached, direction::compare));
        this.unstarted = parts;
    }

    @Override
    public byte @Nullable [] seek(byte[] cut) {
        for (Candidates part : unstarted) {
            advance(part, cut);
        }
        unstarted = List.of();
        for (Head first = heads.peek(); first != null; first = heads.peek()) {
            if (!direction.isBehind(first.candidate, cut)) {
                return first.candidate;
            }
            advance(heads.remove().part, cut);
        }
        return null;
    }

    private void advance(Candidates part, byte[] cut) {
        byte[] candidate = part.seek(cut);
        if (candidate != null) {
            heads.add(new Head(part, candidate, direction.before(candidate)));
        }
    }
}
