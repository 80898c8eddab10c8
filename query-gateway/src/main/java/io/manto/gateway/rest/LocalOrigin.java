package io.manto.gateway.rest;

import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Loopback;
import org.jspecify.annotations.Nullable;

/**
 * Tells a local program's request from a web page's. A page from elsewhere shows in the Origin; one whose name was
 * pointed at loopback shows in the Host. No name is ever resolved.
 */
final class LocalOrigin {
    private LocalOrigin() {}

    /** Throws {@code UNAUTHORIZED} unless the Host is loopback and any Origin is this very server. */
    static void check(@Nullable String host, @Nullable String origin) {
        if (host == null || !Loopback.isNamedBy(host)) {
            throw ErrorCode.UNAUTHORIZED.exception(
                    "Without authentication, the Host header must be localhost or a loopback address");
        }
        if (origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host)) {
            throw ErrorCode.UNAUTHORIZED.exception("Without authentication, a request from another Origin is refused");
        }
    }
}
