package io.manto.cql.term;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.cql.function.Environment;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Modification;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class TermCompilerTest {
    private static final UserType PAIR =
            new UserType("ks", "pair", List.of("a", "b"), List.of(ScalarType.INT, ScalarType.TEXT), false);
    private static final Table TABLE = Table.builder(2, "ks", "t")
            .columns(List.of(Column.partitionKey(0, "k", ScalarType.INT, 0)))
            .build();
    private static final Schema SCHEMA = Schema.EMPTY
            .edit()
            .put(new Keyspace(1, "ks", Map.of(), true, List.of(PAIR)))
            .put(TABLE)
            .build();

    private final Environment environment =
            new Environment(InstantSource.fixed(Instant.parse("2030-05-06T07:08:09.010Z")), new Random(6));
    private final BindVariables variables = new BindVariables(2);
    private final TermCompiler terms = new TermCompiler(SCHEMA, TABLE, variables);

    @ParameterizedTest
    @CsvFileSource(resources = "values.txt", delimiter = '|', quoteCharacter = '`')
    void aTermHasItsValue(String type, String term, String literal) {
        assertThat(ValueText.toLiteral(type(type), evaluate(compile(type, term))))
                .isEqualTo(literal);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "refusals.txt", delimiter = '|', quoteCharacter = '`')
    void aBadTermIsRefusedWithItsCause(String type, String term, ErrorCode code, String cause) {
        assertThatThrownBy(() -> compile(type, term))
                .isInstanceOfSatisfying(
                        MantoException.class, e -> assertThat(e.code()).isEqualTo(code))
                .hasMessageContaining(cause);
    }

    @Test
    void markersAreNamedAfterWhatReceivesThem() {
        Term term = compile("tuple<int, blob>", "(?, int_as_blob(?))");

        assertThat(variables.list()).extracting(ColumnSpec::name).containsExactly("c[0]", "arg0(system.int_as_blob)");
        assertThat(ValueText.toLiteral(type("tuple<int, blob>"), evaluate(term, null, Values.ofInt(1))))
                .isEqualTo("(null, 0x00000001)");
        assertThatThrownBy(() -> evaluate(term, Values.UNSET, null))
                .hasMessageContaining("unset value for tuple field number 0");
        assertThatThrownBy(() -> evaluate(term, new byte[3], null))
                .hasMessageContaining("Expected 4 or 0 byte int (3)");
    }

    @Test
    void timeUuidsRiseWhileTheClockStandsStill() {
        Term now = compile("timeuuid", "now()");

        assertThat(ScalarType.TIMEUUID.compare(evaluate(now), evaluate(now))).isNegative();
        assertThat(Values.toUuid(evaluate(compile("uuid", "uuid()"))).version()).isEqualTo(4);
    }

    @Test
    void deeplyNestedOverloadsAreResolvedOnce() {
        Term term = compile("bigint", "abs(-1 + ".repeat(25) + "3" + ")".repeat(25));

        assertThat(term).isInstanceOf(Constant.class);
        assertThat(Values.toLong(evaluate(term))).isZero();
    }

    private CqlType type(String type) {
        return terms.resolve(CqlParser.parseType(type));
    }

    private Term compile(String type, String term) {
        Modification.Insert insert = (Modification.Insert)
                CqlParser.parse("INSERT INTO t (c) VALUES (" + term + ")").statement();
        return terms.compile(insert.values().get(0), new Receiver("c", type(type)));
    }

    private byte[] evaluate(Term term, byte[]... values) {
        return term.evaluate(new Bindings(Arrays.asList(values), environment));
    }
}
