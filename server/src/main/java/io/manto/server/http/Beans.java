package io.manto.server.http;

import io.manto.core.bulk.BulkService;
import io.manto.gateway.backup.Backups;
import io.manto.gateway.engine.Engine;
import io.manto.server.instance.Instance;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** The parts of the running instance that Quarkus's front ends need. */
@Singleton
class Beans {
    private final Instance instance = HttpApplication.instance();

    @Produces
    @Singleton
    Engine engine() {
        return instance.engine();
    }

    @Produces
    @Singleton
    Backups backups() {
        return instance.backups();
    }

    @Produces
    @Singleton
    BulkService bulk() {
        return instance.bulk();
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck readiness() {
        return () -> {
            List<String> troubles = instance.troubles();
            HealthCheckResponseBuilder response =
                    HealthCheckResponse.named("queries").status(troubles.isEmpty());
            return (troubles.isEmpty() ? response : response.withData("cause", String.join("; ", troubles))).build();
        };
    }

    void publishMetrics(@Observes StartupEvent started, MeterRegistry prometheus) {
        instance.publishMetricsTo(prometheus);
    }
}
