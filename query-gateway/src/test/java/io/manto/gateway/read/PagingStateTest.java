package io.manto.gateway.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.HashCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Select;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PagingStateTest {
    private static final HashCode QUERY = fingerprint("SELECT * FROM t WHERE v = ?", 1);
    private static final List<byte[]> VALUES = List.of(Values.ofInt(7));
    private static final PagingState STATE =
            new PagingState(true, new RowSource.Position(3, new byte[] {1, 2}), 40, new byte[] {1}, 2);
    private static final byte[] ENCODED = STATE.encode(QUERY, VALUES);

    @Test
    void itIsGoodForTheSameQueryHoweverThatIsSpelt() {
        assertThat(PagingState.decode(ENCODED, fingerprint("select  *  from T where V=?", 1), VALUES))
                .usingRecursiveComparison()
                .isEqualTo(STATE);
    }

    @Test
    void itIsRefusedForAnotherStatementTableOrValue() {
        assertRefused(ENCODED, fingerprint("SELECT * FROM t WHERE v > ?", 1), VALUES);
        assertRefused(ENCODED, fingerprint("SELECT * FROM t WHERE v = ?", 2), VALUES);
        assertRefused(ENCODED, QUERY, List.of(Values.ofInt(8)));
    }

    @Test
    void anyDamageIsRefused() {
        for (int i = 0; i < ENCODED.length; i++) {
            byte[] flipped = ENCODED.clone();
            flipped[i] ^= 1;
            assertRefused(flipped, QUERY, VALUES);
            assertRefused(Arrays.copyOf(ENCODED, i), QUERY, VALUES);
        }
    }

    @Test
    void aForgeryWithTheRightChecksumIsStillChecked() {
        assertRefused(
                new PagingState(false, new RowSource.Position(-1, null), 0, null, 0).encode(QUERY, VALUES),
                QUERY,
                VALUES);
        assertRefused(
                new PagingState(false, RowSource.Position.START, -5, null, 0).encode(QUERY, VALUES), QUERY, VALUES);
    }

    private static void assertRefused(byte[] state, HashCode query, List<byte[]> values) {
        assertThatThrownBy(() -> PagingState.decode(state, query, values))
                .isInstanceOf(MantoException.class)
                .hasMessageContaining("paging state");
    }

    private static HashCode fingerprint(String cql, int tableId) {
        return PagingState.fingerprint(
                (Select) CqlParser.parse(cql).statement(),
                Table.builder(tableId, "k", "t").build());
    }
}
