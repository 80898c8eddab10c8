package io.manto.delivery.check;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;

/** Writes got in the way of taking a cut. Another try may succeed. */
final class Disturbed extends MantoException {
    private static final long serialVersionUID = 1;

    Disturbed() {
        super(ErrorCode.READ_TIMEOUT, "The check could not keep up with the table's changes");
    }
}
