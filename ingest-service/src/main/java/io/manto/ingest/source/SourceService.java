package io.manto.ingest.source;

import com.google.common.collect.Sets;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Source;
import io.manto.core.service.Share;
import io.manto.delivery.DeliveryContext;
import io.manto.log.kafka.KafkaSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs the schema's sources, or this instance's share of their partitions. It does nothing until it is given one. */
public final class SourceService implements AutoCloseable {
    private final DeliveryContext context;
    private final Brokers brokers;
    private final Scheduler couriers;
    /** By the source's id. */
    private final Map<Integer, SourceThread> threads = new HashMap<>();

    private volatile Share share = Share.NONE;

    private SourceService(DeliveryContext context, KafkaSettings kafka) {
        this.context = context;
        brokers = new Brokers(kafka);
        couriers = context.schedulers().create("sources");
    }

    public static SourceService follow(DeliveryContext context, KafkaSettings kafka) {
        SourceService service = new SourceService(context, kafka);
        context.catalog().subscribe(schema -> service.update());
        return service;
    }

    /** Serves this share from now on. It does no harm to the tables if another instance serves some of it too. */
    public void serve(Share newShare) {
        share = newShare;
        update();
    }

    @Override
    public void close() {
        List<SourceThread> running;
        synchronized (this) {
            running = List.copyOf(threads.values());
            serve(Share.NONE);
        }
        running.forEach(SourceThread::awaitStopped);
        brokers.close();
    }

    private synchronized void update() {
        Map<Integer, Source> wanted = context.catalog().current().objects(Source.class).stream()
                .filter(source ->
                        !share.equals(Share.NONE) && !source.keyspace().equals(Keyspace.UNFINISHED_RESTORE))
                .collect(Collectors.toMap(Source::id, source -> source));
        for (int gone : List.copyOf(Sets.difference(threads.keySet(), wanted.keySet()))) {
            threads.remove(gone).stop();
        }
        for (Source source : wanted.values()) {
            threads.computeIfAbsent(
                    source.id(),
                    added -> SourceThread.start(new Assignment(source, () -> share, context, brokers, couriers)));
        }
    }
}
