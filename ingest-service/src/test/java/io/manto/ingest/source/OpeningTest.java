package io.manto.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.ingest.source.Brokers.Bounds;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.Position.Claim;
import io.manto.ingest.source.Position.Totals;
import org.junit.jupiter.api.Test;

class OpeningTest {
    private static final Topic TOPIC = new Topic("orders", "id", 1);
    private static final Position AT_TEN = new Position("id", 10, new Claim(15, 3, 1), new Totals(9, 1, 0), null, null);

    @Test
    void whatWasDeletedBeforeTheSourceBeganIsNoLoss() {
        assertThat(Opening.resume(TOPIC, 0, new Bounds(7, 20), null)).isEqualTo(Position.startingAt("id", 7));
    }

    @Test
    void aPartitionThatEndsTooSoonKeepsItsPositionAndWarns() {
        Position resumed = Opening.resume(TOPIC, 0, new Bounds(0, 8), AT_TEN);
        assertThat(resumed.next()).isEqualTo(10);
        assertThat(resumed.warning()).contains("Kafka lost records of partition 0");
    }

    @Test
    void aNewTopicKeepsTheTotalsButNotTheClaim() {
        Position resumed = Opening.resume(new Topic("orders", "other", 1), 0, new Bounds(2, 20), AT_TEN);
        assertThat(resumed.next()).isEqualTo(2);
        assertThat(resumed.claim()).isEqualTo(Claim.NONE);
        assertThat(resumed.totals()).isEqualTo(new Totals(9, 1, 2));
    }
}
