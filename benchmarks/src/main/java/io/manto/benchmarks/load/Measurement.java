package io.manto.benchmarks.load;

/** One workload on one server. The rate counts rows where an operation covers many. */
public record Measurement(
        String workload,
        double perSecond,
        double medianMillis,
        double p99Millis,
        double slowestMillis,
        double serverCpuMicros) {}
