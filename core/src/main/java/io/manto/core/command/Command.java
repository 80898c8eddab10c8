package io.manto.core.command;

import java.util.List;

/** One step of a shard. Readers see all of it or none. */
public sealed interface Command {
    /**
     * A client's statement or batch.
     *
     * @param mutations of this shard's rows, applied together as Cassandra applies a batch
     * @param conditions if any, all must hold or nothing is written; and what is written then takes effect, whatever
     *     timestamps the rows had
     * @param forwarded the rest of a logged batch, which goes to the {@link Feed#BATCHES} outbox
     */
    record Write(List<Mutation> mutations, List<Condition> conditions, List<Mutation> forwarded) implements Command {
        public static Write of(List<Mutation> mutations) {
            return new Write(mutations, List.of(), List.of());
        }

        /** Whether the result depends on stored state. The shard then remembers an {@link Outcome}. */
        public boolean hasOutcome() {
            boolean depends = !conditions.isEmpty();
            for (int i = 0; i < mutations.size() && !depends; i++) {
                depends = mutations.get(i) instanceof Mutation.RowWrite write && write.canFail();
            }
            return depends;
        }
    }

    /** The next parcels of a stream, in the order of their marks. The shard drops those that it has seen. */
    record Deliver(String stream, List<Parcel> parcels) implements Command {}

    /** Nothing but what its record brings: a time, a schema version, and an offset that a read can wait for. */
    record Tick() implements Command {}

    /** The outbox's entries up to and with {@code sequence} are in their targets' logs. */
    record Trim(Feed feed, long sequence) implements Command {}

    /** Moves the build of an index or view over the next rows. It does nothing once the build is over. */
    record Build(int storageId) implements Command {}

    /** Stores all the bookmarks, if each has the next revision, or else none. The shard remembers the {@link Outcome}. */
    record PlaceBookmarks(int sourceId, List<Bookmark> bookmarks) implements Command {}

    /**
     * A replica needs the log from {@code offset} on, or from this record if that is earlier. It replaces the holder's
     * last pin, and lapses unless it is renewed.
     *
     * @param onDisk whether the holder has the shard on its disk, up to the offset
     */
    record Pin(String holder, long offset, boolean onDisk, int leaseSeconds) implements Command {}

    /** While a backup takes its snapshots, replicas hand out no logged batches. It changes no state, and soon lapses. */
    record PauseBatches(boolean paused) implements Command {}
}
