/**
 * The whole system on one thread and a seed: the real gateways, shards and services, over a faulty log and network.
 * Workloads drive it through CQL and hold it to the {@link io.manto.server.simulation.Invariant}s.
 */
@NullMarked
package io.manto.server.simulation;

import org.jspecify.annotations.NullMarked;
