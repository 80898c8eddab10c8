package io.manto.gateway.engine;

import java.util.Arrays;

/** What a gateway has answered since it started. */
public final class RequestStatistics {
    private static final int KINDS = RequestKind.values().length;

    private final RequestTally[] tallies = new RequestTally[FrontEnd.values().length * KINDS];

    public RequestStatistics() {
        Arrays.setAll(tallies, unused -> new RequestTally());
    }

    public RequestTally of(FrontEnd frontEnd, RequestKind kind) {
        return tallies[frontEnd.ordinal() * KINDS + kind.ordinal()];
    }
}
