package io.manto.server.simulation;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Clients compete to move a number on by compare-and-set. No turn may be taken twice, and none be forgotten. */
final class Turns implements Workload {
    private final Client client;
    private final Set<Long> taken = new HashSet<>();

    /** The turn is known to have come this far. */
    private long known;

    Turns(Cluster cluster) {
        client = cluster.client();
    }

    @Override
    public void create() {
        client.run("CREATE TABLE turns (id int PRIMARY KEY, turn bigint)");
        client.run("INSERT INTO turns (id, turn) VALUES (0, 0)");
    }

    @Override
    public CompletableFuture<?> step() {
        long turn = known;
        return client.attempt("UPDATE turns SET turn = %d WHERE id = 0 IF turn = %d".formatted(turn + 1, turn))
                .thenAccept(answer -> answer.ifPresent(rows -> note(turn, rows.get(0))));
    }

    @Override
    public void verify() {
        long turn = client.run("SELECT turn FROM turns").get(0).number("turn");
        Invariant.CONDITIONS_ARE_LINEARIZABLE.require(turn >= known, "The turn went back from %d to %d", known, turn);
    }

    private void note(long turn, Answer outcome) {
        if (outcome.text("[applied]").equals("true")) {
            Invariant.CONDITIONS_ARE_LINEARIZABLE.require(taken.add(turn), "Turn %d was taken twice", turn);
            known = Math.max(known, turn + 1);
        } else {
            Invariant.CONDITIONS_ARE_LINEARIZABLE.require(
                    outcome.number("turn") > turn, "Turn %d was refused with %s", turn, outcome);
            known = Math.max(known, outcome.number("turn"));
        }
    }
}
