package io.manto.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.manto.api.v1.Row;
import io.manto.api.v1.Value;
import io.manto.server.faults.Operation.Action;
import io.manto.server.faults.Operation.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fault test's checks, on planted histories. An operation is written {@code start end action arguments outcome
 * result}, with a dash for an empty list.
 */
class CheckersTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 2 INSERT 7 OK -; 3 4 READ_VIEW - OK 7; 5 6 REMOVE 7 OK -; 7 8 READ_TABLE - OK -",
                "1 4 INSERT 7 OK -; 2 3 READ_VIEW - OK -; 2 3 READ_TABLE - OK 7",
                "1 2 INSERT 7 UNKNOWN -; 3 4 READ_TABLE - OK -; 5 6 READ_TABLE - OK 7",
                "1 2 INSERT 7 OK -; 3 4 REMOVE 7 UNKNOWN -; 5 6 READ_TABLE - OK 7; 7 8 READ_TABLE - OK -",
                "1 2 INSERT 7 OK -; 3 4 READ_TABLE - UNKNOWN -",
                "1 2 INCREMENT 0 OK -; 1 2 INCREMENT 1 REFUSED -; 3 4 READ_COUNTER - OK 0",
                "1 2 SWAP 0,1 OK -; 3 4 SWAP 0,2 OK 1; 5 6 SWAP 1,3 OK -; 7 8 READ_REGISTER - OK 3",
                "1 9 SWAP 0,1 OK -; 2 3 READ_REGISTER - OK 0; 4 5 READ_REGISTER - OK 1",
                "1 2 SWAP 0,1 UNKNOWN -; 3 4 READ_REGISTER - OK 0; 5 6 READ_REGISTER - OK 1",
                "1 2 SWAP 0,1 UNKNOWN -; 3 4 SWAP 0,2 OK -; 5 6 READ_REGISTER - OK 2",
            })
    void acceptsWhatThePromisesAllow(String operations) {
        assertThat(history(operations).violations()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Acknowledged but missing | 1 2 INSERT 7 OK -; 3 4 READ_TABLE - OK -
            Acknowledged but missing | 1 2 BATCH 7,8 OK -; 3 4 READ_LOCAL_INDEX - OK 7
            Acknowledged but missing | 1 2 INSERT 7 OK -; 3 4 REMOVE 7 REFUSED -; 5 6 READ_GLOBAL_INDEX - OK -
            Acknowledged but missing | 1 2 INSERT 7 OK -; 3 4 READ_BUILT - OK -; 5 6 REMOVE 7 OK -
            Read after its removal   | 1 2 INSERT 7 OK -; 3 4 REMOVE 7 OK -; 5 6 READ_VIEW - OK 7
            Read but never written   | 1 2 INSERT 7 REFUSED -; 3 4 READ_TABLE - OK 7
            Read but never written   | 1 2 READ_VIEW - OK 7; 3 4 INSERT 7 OK -
            Applied twice            | 1 2 INCREMENT 0 UNKNOWN -; 3 4 READ_COUNTER - OK 0,0
            Acknowledged but missing | 1 2 INCREMENT 0 OK -; 1 2 INCREMENT 1 UNKNOWN -; 3 4 READ_COUNTER - OK 1
            Two swaps replaced       | 1 2 SWAP 0,1 OK -; 1 2 SWAP 0,2 OK -
            Two swaps replaced       | 1 2 SWAP 0,1 OK -; 1 2 SWAP 0,2 UNKNOWN -; 3 4 READ_REGISTER - OK 2
            Replaced a value         | 1 2 SWAP 5,6 OK -
            Saw a value              | 1 2 SWAP 0,1 REFUSED -; 3 4 READ_REGISTER - OK 1
            Not applied although     | 1 2 SWAP 0,1 OK 0
            Went back in time        | 1 2 SWAP 0,1 OK -; 3 4 READ_REGISTER - OK 0
            Went back in time        | 1 9 SWAP 0,1 OK -; 2 3 READ_REGISTER - OK 1; 4 5 READ_REGISTER - OK 0
            Went back in time        | 1 2 READ_REGISTER - OK 1; 3 4 SWAP 0,1 UNKNOWN -
            """)
    void findsAPlantedViolation(String violation, String operations) {
        assertThat(history(operations).violations()).singleElement().asString().startsWith(violation);
    }

    @Test
    void findsAnErrorThatNoFaultExplains() {
        History history = new History();
        history.add(new Operation("", Action.INSERT, 0, List.of(1L), Outcome.UNKNOWN, List.of(), 1, 2, "INTERNAL: x"));

        assertThat(history.violations()).singleElement().asString().startsWith("No fault explains");
    }

    @Test
    void findsATornBatch() {
        History history = history("1 2 BATCH 7,8 UNKNOWN -");

        assertThat(history.tornBatches(Set.of(7L))).hasSize(1);
        assertThat(history.tornBatches(Set.of(7L, 8L))).isEmpty();
        assertThat(history.tornBatches(Set.of())).isEmpty();
    }

    @Test
    void findsReplicasThatDiffer() {
        assertThat(Audit.disagreements(Map.of("a", rows(1), "b", rows(1)))).isEmpty();
        assertThat(Audit.disagreements(Map.of("a", rows(1), "b", rows(2)))).hasSize(1);
    }

    @Test
    void aSumTellsHowOftenEachIncrementWasApplied() {
        assertThat(Counters.increments(1 + 2 * 64)).containsExactly(0L, 2L, 2L);
    }

    private static List<Row> rows(long value) {
        return List.of(
                Row.newBuilder().addValues(Value.newBuilder().setInteger(value)).build());
    }

    private static History history(String operations) {
        History history = new History();
        for (String operation : Splitter.on("; ").split(operations)) {
            List<String> words = Splitter.on(' ').splitToList(operation);
            history.add(new Operation(
                    "gateway",
                    Action.valueOf(words.get(2)),
                    0,
                    numbers(words.get(3)),
                    Outcome.valueOf(words.get(4)),
                    numbers(words.get(5)),
                    Long.parseLong(words.get(0)),
                    Long.parseLong(words.get(1)),
                    "UNAVAILABLE"));
        }
        return history;
    }

    private static List<Long> numbers(String text) {
        return text.equals("-")
                ? List.of()
                : Splitter.on(',').splitToStream(text).map(Long::valueOf).toList();
    }
}
