package io.manto.benchmarks.workload;

import java.util.List;

/** A keyspace's tables, and workloads that run on them in order. */
public record Scenario(List<String> schema, List<Workload> workloads) {
    /** Just the workloads whose names match. Reads need the inserts that come before them. */
    public Scenario only(String names) {
        return new Scenario(
                schema,
                workloads.stream()
                        .filter(workload -> workload.name().matches(names))
                        .toList());
    }

    public Scenario timed() {
        return new Scenario(schema, workloads.stream().map(Workload::timed).toList());
    }
}
