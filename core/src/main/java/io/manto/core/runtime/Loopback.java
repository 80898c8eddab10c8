package io.manto.core.runtime;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;

/** Tells an address on this machine by its spelling. No name is resolved, since a name can be pointed anywhere. */
public final class Loopback {
    private Loopback() {}

    /** With a port or without. */
    public static boolean isNamedBy(String authority) {
        try {
            String host = HostAndPort.fromString(authority).getHost();
            return host.equalsIgnoreCase("localhost")
                    || InetAddresses.forString(host).isLoopbackAddress();
        } catch (IllegalArgumentException notAnAddress) {
            return false;
        }
    }
}
