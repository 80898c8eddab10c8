package io.manto.server.local;

import io.manto.cluster.membership.Role;

/**
 * One Manto process of a local cluster.
 *
 * @param port a gateway's CQL port, or another role's cluster port
 * @param dialedPort where the others reach that port
 */
public record Member(String name, Role role, int httpPort, int port, int dialedPort) {
    public String cqlAddress() {
        return Layout.address(port);
    }
}
