package io.manto.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogCatalogTest {
    private final Simulation simulation = new Simulation(1);
    private final MemoryLogs logs = new MemoryLogs(simulation, 1);

    @Test
    void ofTwoChangesToOneVersionExactlyOneTakesEffect() {
        logs.setFaults(new Faults(0, 0, 0, 5));
        Catalog first = follow();
        Catalog second = follow();
        for (int round = 0; round < 50; round++) {
            Schema base = simulation.await(first.refresh());
            CompletableFuture<Boolean> a = first.propose(addKeyspace(base, "a" + round));
            CompletableFuture<Boolean> b = second.propose(addKeyspace(base, "b" + round));

            assertThat(simulation.await(a)).isNotEqualTo(simulation.await(b));
            for (Catalog catalog : List.of(first, second)) {
                assertThat(catalog.current().findKeyspace("a" + round) != null).isEqualTo(a.join());
                assertThat(catalog.current().findKeyspace("b" + round) != null).isEqualTo(b.join());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLateFollowerCatchesUpAndKnowsEveryVersion(boolean soleWriter) {
        logs.setSoleWriter(soleWriter);
        Catalog writer = follow();
        List<Long> heard = new ArrayList<>();
        writer.subscribe(schema -> heard.add(schema.version()));
        CompletableFuture<Schema> future = writer.at(70);
        for (int i = 0; i < 150; i++) {
            simulation.await(writer.propose(addKeyspace(writer.current(), "k" + i)));
        }

        Catalog follower = follow();
        assertThat(simulation.await(follower.refresh()).version()).isEqualTo(150);
        for (int version = 0; version <= 150; version++) {
            assertThat(simulation.await(follower.at(version)).keyspaces()).hasSize(version);
        }
        assertThat(future.join().version()).isEqualTo(70);
        assertThat(heard).isEqualTo(LongStream.rangeClosed(0, 150).boxed().toList());
    }

    @Test
    void stopsAtARecordThatItCannotRead() {
        simulation.await(logs.schema().append(new byte[] {99}));
        Catalog catalog = follow();
        assertThatThrownBy(() -> simulation.await(catalog.refresh())).isInstanceOf(RuntimeException.class);
        assertThat(catalog.current().version()).isZero();
    }

    @Test
    void readsOnAfterTheLogHasRefusedItForAWhile() {
        Catalog catalog = follow();
        simulation.await(catalog.propose(addKeyspace(catalog.current(), "before")));
        logs.schema().setRefusingReads(true);
        assertThatThrownBy(() -> simulation.await(catalog.propose(addKeyspace(catalog.current(), "during"))))
                .hasMessageContaining("A simulated refusal");

        logs.schema().setRefusingReads(false);
        assertThat(simulation.await(catalog.refresh()).findKeyspace("during")).isNotNull();
    }

    private Catalog follow() {
        return LogCatalog.follow(logs.schema(), simulation.create("schema"));
    }

    private static SchemaChange addKeyspace(Schema base, String name) {
        Schema.Editor editor = base.edit();
        return SchemaChange.between(
                base,
                editor.put(new Keyspace(editor.newId(), name, Map.of(), true, List.of()))
                        .build());
    }
}
