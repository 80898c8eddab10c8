package io.manto.cluster.membership;

import com.google.common.net.HostAndPort;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Who a process is, for as long as it runs.
 *
 * @param id outlasts the process, in its data directory
 * @param token what a caller must show; new at every start
 * @param address where it serves the other members, unless it is only a gateway
 * @param cqlAddress where it serves drivers, if it is a gateway
 * @param policy heeded if it is a storage node
 */
public record Member(
        UUID id,
        String name,
        UUID token,
        Set<Role> roles,
        Optional<HostAndPort> address,
        Optional<HostAndPort> cqlAddress,
        Policy policy) {
    /** How many replicas each shard should have, and how long a node may be down before they are made elsewhere. */
    public record Policy(int replicas, long replaceAfterMillis) {}

    /** The token is left out. */
    @Override
    public String toString() {
        return name;
    }
}
