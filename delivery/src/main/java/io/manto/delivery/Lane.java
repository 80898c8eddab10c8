package io.manto.delivery;

import io.manto.core.command.Command;
import io.manto.core.command.Parcel;
import io.manto.log.CommandLog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * A stream's parcels for one shard. A command is sent only once the one before it is acknowledged, and a failed one is
 * sent again as it was. The shard's log therefore has no gap, and a copy that lands late is below the shard's mark.
 */
final class Lane {
    /** A command ends with the item that takes it past this, so that readers see all of an item's writes or none. */
    private static final int USUAL_BYTES = 512 << 10;

    /** Only an item that is larger than this is spread over several commands. */
    private static final int MOST_BYTES = 4 << 20;

    private final String stream;
    private final int shard;
    private final CommandLog log;
    private final Retrier retrier;
    private final Runnable onProgress;

    private final Queue<Shipment> waiting = new ArrayDeque<>();
    private List<Parcel> inFlight = List.of();
    private long bytes;

    Lane(String stream, int shard, CommandLog log, Retrier retrier, Runnable onProgress) {
        this.stream = stream;
        this.shard = shard;
        this.log = log;
        this.retrier = retrier;
        this.onProgress = onProgress;
    }

    void add(Shipment shipment) {
        waiting.add(shipment);
        bytes += shipment.bytes();
    }

    /** The size of all that is not acknowledged. */
    long bytes() {
        return bytes;
    }

    /** The sequence up to which it has nothing left to deliver. It holds once {@link #send} has been called. */
    long delivered() {
        return inFlight.isEmpty() ? Long.MAX_VALUE : inFlight.get(0).sequence() - 1;
    }

    void send() {
        if (!inFlight.isEmpty() || waiting.isEmpty()) {
            return;
        }
        List<Parcel> parcels = new ArrayList<>();
        long schemaVersion = 0;
        int size = 0;
        Shipment last;
        do {
            last = waiting.remove();
            parcels.add(last.parcel());
            schemaVersion = Math.max(schemaVersion, last.schemaVersion());
            size += last.bytes();
        } while (!waiting.isEmpty() && size < (sameItem(last, waiting.element()) ? MOST_BYTES : USUAL_BYTES));
        append(parcels, schemaVersion, size);
    }

    private static boolean sameItem(Shipment first, Shipment second) {
        return first.parcel().sequence() == second.parcel().sequence();
    }

    private void append(List<Parcel> parcels, long schemaVersion, int size) {
        inFlight = parcels;
        Command command = new Command.Deliver(stream, parcels);
        retrier.persist(() -> log.append(shard, schemaVersion, command), position -> {
            inFlight = List.of();
            bytes -= size;
            send();
            onProgress.run();
        });
    }
}
