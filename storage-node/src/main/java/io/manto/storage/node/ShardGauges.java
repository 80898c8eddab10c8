package io.manto.storage.node;

import io.manto.core.command.Feed;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** One shard's gauges. They are 0 while the shard is not open here. */
record ShardGauges(int shard, Supplier<@Nullable Replica> replica) implements MeterBinder {
    private static final double MICROS_PER_SECOND = 1e6;

    @Override
    public void bindTo(MeterRegistry registry) {
        gauge("up", "1 while the shard is serving", (open, applied) -> 1).register(registry);
        gauge("offset", "The offset of the next record to apply", (open, applied) -> applied.end())
                .register(registry);
        gauge(
                        "lag",
                        "How far it is behind its log",
                        (open, applied) -> open.reportedLagMicros(applied) / MICROS_PER_SECOND)
                .baseUnit("seconds")
                .register(registry);
        gauge("disk", "The size of its runs", (open, applied) -> applied.store().diskBytes())
                .baseUnit("bytes")
                .register(registry);
        gauge(
                        "runs",
                        "The number of its runs",
                        (open, applied) -> applied.store().runCount())
                .register(registry);
        gauge(
                        "pressure",
                        "1 when flushes and merges hold writes back",
                        (open, applied) -> applied.store().pressure())
                .register(registry);
        for (Feed feed : Feed.values()) {
            gauge(
                            "outbox",
                            "Changes that wait for delivery",
                            (open, applied) -> applied.shard().outbox(feed).backlog())
                    .tag("feed", feed.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
    }

    private Gauge.Builder<Supplier<Number>> gauge(
            String name, String description, ToDoubleBiFunction<Replica, Applied> measure) {
        Supplier<Number> value = () -> {
            Replica open = replica.get();
            Applied applied = open == null ? null : open.current();
            return open == null || applied == null ? 0 : measure.applyAsDouble(open, applied);
        };
        return Gauge.builder("manto.shard." + name, value)
                .description(description)
                .tag("shard", String.valueOf(shard));
    }
}
