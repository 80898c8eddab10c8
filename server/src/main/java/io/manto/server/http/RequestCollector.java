package io.manto.server.http;

import io.manto.core.error.ErrorCode;
import io.manto.gateway.engine.FrontEnd;
import io.manto.gateway.engine.RequestKind;
import io.manto.gateway.engine.RequestStatistics;
import io.manto.gateway.engine.RequestTally;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import io.prometheus.client.CounterMetricFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Shows the gateway's request statistics to Prometheus. Every series exists from the start, so rates miss nothing. */
final class RequestCollector extends Collector {
    private static final String LATENCY = "manto_request_seconds";
    private static final List<String> LABELS = List.of("interface", "kind");
    private static final List<String> BUCKET_LABELS = List.of("interface", "kind", "le");

    private final RequestStatistics statistics;

    RequestCollector(RequestStatistics statistics) {
        this.statistics = statistics;
    }

    @Override
    public List<MetricFamilySamples> collect() {
        CounterMetricFamily requests = new CounterMetricFamily(
                "manto_requests_total", "Requests answered", List.of("interface", "kind", "outcome"));
        List<Sample> latencies = new ArrayList<>();
        for (FrontEnd frontEnd : FrontEnd.values()) {
            for (RequestKind kind : RequestKind.values()) {
                collect(label(frontEnd), label(kind), statistics.of(frontEnd, kind), requests, latencies);
            }
        }
        return List.of(
                requests,
                new MetricFamilySamples(LATENCY, Type.HISTOGRAM, "How long successful requests took", latencies));
    }

    private static void collect(
            String frontEnd, String kind, RequestTally tally, CounterMetricFamily requests, List<Sample> latencies) {
        long[] within = tally.successesWithinBounds();
        long successes = within[within.length - 1];
        requests.addMetric(List.of(frontEnd, kind, "ok"), (double) successes);
        for (ErrorCode code : ErrorCode.values()) {
            requests.addMetric(List.of(frontEnd, kind, label(code)), (double) tally.failures(code));
        }
        for (int bucket = 0; bucket < within.length; bucket++) {
            List<String> labels = List.of(frontEnd, kind, bound(bucket));
            latencies.add(new Sample(LATENCY + "_bucket", BUCKET_LABELS, labels, (double) within[bucket]));
        }
        List<String> labels = List.of(frontEnd, kind);
        latencies.add(new Sample(LATENCY + "_count", LABELS, labels, (double) successes));
        latencies.add(new Sample(LATENCY + "_sum", LABELS, labels, tally.successNanos() / NANOSECONDS_PER_SECOND));
    }

    private static String bound(int bucket) {
        return doubleToGoString(
                bucket < RequestTally.BOUNDS_MICROS.length()
                        ? RequestTally.BOUNDS_MICROS.get(bucket) / 1e6
                        : Double.POSITIVE_INFINITY);
    }

    private static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
