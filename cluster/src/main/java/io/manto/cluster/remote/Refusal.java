package io.manto.cluster.remote;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;

/** An UNAVAILABLE that is not worth waiting out, since it comes from a replica that is in service. */
final class Refusal extends MantoException {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
        super(ErrorCode.UNAVAILABLE, reason);
    }
}
