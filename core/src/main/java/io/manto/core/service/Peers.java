package io.manto.core.service;

import java.util.List;

/** The other storage nodes of a cluster. */
public interface Peers {
    /** For a node that will never have any. It records no pins, and has nobody to heal from. */
    Peers NONE = new Peers() {
        @Override
        public String self() {
            return "";
        }

        @Override
        public List<SnapshotSource> of(int shard) {
            return List.of();
        }

        @Override
        public int replicasWanted() {
            return 1;
        }
    };

    /** This node's name, which is unique and outlasts a restart. */
    String self();

    /** The other nodes that serve the shard now, best first. */
    List<SnapshotSource> of(int shard);

    /** How many replicas a shard is meant to have, whether or not there are the nodes for them. */
    int replicasWanted();
}
