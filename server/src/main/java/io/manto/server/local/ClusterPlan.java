package io.manto.server.local;

import io.manto.cluster.membership.Role;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The checked options of a local cluster. {@link LocalOptions} describes each. */
public record ClusterPlan(
        Path directory,
        Map<Role, Integer> processes,
        Storage storage,
        FirstPorts ports,
        Optional<Secrets> secrets,
        String javaOptions) {

    public record Storage(int shards, int replicas, boolean fsync) {}

    /** Each is the first of a run, or 0 for free ones. */
    public record FirstPorts(int cql, int http, int kafka) {}
}
