package io.manto.server.simulation;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.DerivedWriteCodec;
import io.manto.core.command.Mutation;
import io.manto.core.command.Parcel;
import io.manto.log.CommandBatch;
import io.manto.log.LogRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads from the logs which of a table's writes have landed, and on which side of a TRUNCATE. */
final class Landings {
    /** By stream and sequence, the pieces of a large write, under their ordinals. */
    private final Map<String, SortedMap<Integer, byte[]>> fragments = new HashMap<>();

    private Landings() {}

    /** By timestamp, the storage that the table had when a write first reached its own shard's log. */
    static Map<Long, Integer> of(Cluster cluster, int tableId) {
        Map<Long, Integer> landings = new HashMap<>();
        for (int shard = 0; shard < cluster.logs().shardMap().count(); shard++) {
            Landings reader = new Landings();
            long version = 0;
            for (LogRecord record : cluster.logs().shard(shard).records()) {
                CommandBatch batch = CommandBatch.decode(record.payload());
                version = Math.max(version, batch.schemaVersion());
                for (Mutation mutation :
                        batch.commands().stream().flatMap(reader::mutations).toList()) {
                    if (mutation.tableId() == tableId) {
                        landings.putIfAbsent(
                                mutation.timestamp(),
                                cluster.schemaAt(version).findTable(tableId).storageId());
                    }
                }
            }
        }
        return landings;
    }

    private Stream<Mutation> mutations(Command command) {
        if (command instanceof Command.Deliver delivery) {
            return delivery.parcels().stream().flatMap(parcel -> mutations(delivery.stream(), parcel).stream());
        }
        return command instanceof Command.Write write ? write.mutations().stream() : Stream.empty();
    }

    private List<Mutation> mutations(String stream, Parcel parcel) {
        DerivedWrite write = parcel.write();
        if (write instanceof DerivedWrite.Fragment fragment && stream.startsWith("batches/")) {
            SortedMap<Integer, byte[]> pieces =
                    fragments.computeIfAbsent(stream + '@' + parcel.sequence(), key -> new TreeMap<>());
            pieces.put(parcel.ordinal(), fragment.bytes());
            if (fragment.last()) {
                ByteWriter whole = new ByteWriter();
                pieces.values().forEach(whole::writeRaw);
                write = DerivedWriteCodec.read(new ByteReader(whole.toArray()));
            }
        }
        return write instanceof DerivedWrite.Mutations part ? part.mutations() : List.of();
    }
}
