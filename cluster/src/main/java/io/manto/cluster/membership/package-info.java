/**
 * Who is in the cluster. Every process appends heartbeats to one log, and folds that log into a {@link
 * io.manto.cluster.membership.Roster}, so Kafka's order is the only consensus. One scheduler owns the state, and any thread
 * may read the latest roster.
 */
@NullMarked
package io.manto.cluster.membership;

import org.jspecify.annotations.NullMarked;
