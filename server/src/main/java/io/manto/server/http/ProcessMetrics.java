package io.manto.server.http;

import io.manto.gateway.engine.Engine;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheus.PrometheusMeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.File;

/** The metrics that belong to the process, and not to one of its shards or streams. */
@Singleton
class ProcessMetrics {
    @SuppressWarnings("deprecation") // It is the registry that Quarkus serves.
    void publish(@Observes StartupEvent started, Engine engine, PrometheusMeterRegistry registry) {
        new RequestCollector(engine.statistics()).register(registry.getPrometheusRegistry());
        File data = HttpApplication.instance().settings().dataDirectory().toFile();
        Gauge.builder("manto.disk.free", data::getUsableSpace)
                .description("Room on the data directory's disk")
                .baseUnit("bytes")
                .register(registry);
        Gauge.builder("manto.disk.size", data::getTotalSpace)
                .description("The size of the data directory's disk")
                .baseUnit("bytes")
                .register(registry);
    }
}
