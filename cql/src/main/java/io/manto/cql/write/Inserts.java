package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Modification;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Marker;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compiles INSERT. */
final class Inserts {
    private Inserts() {}

    static Change compile(Scope scope, Modification.Insert insert) {
        checkTable(scope.table());
        if (insert.columns().size() != insert.values().size()) {
            throw INVALID.exception("Unmatched column names/values");
        }
        Map<Column, Term> values = new LinkedHashMap<>();
        for (int i = 0; i < insert.columns().size(); i++) {
            Column column = scope.table().column(insert.columns().get(i));
            if (values.put(column, scope.terms().compile(insert.values().get(i), Receiver.of(column))) != null) {
                throw INVALID.exception("The column names contains duplicates: %s", column.name());
            }
        }
        return compile(scope, values);
    }

    static Change compile(Scope scope, Map<Column, Term> values) {
        Table table = scope.table();
        List<Operation> operations = new ArrayList<>();
        values.forEach((column, term) -> {
            if (!column.isPrimaryKey()) {
                operations.add(Operation.assign(column, term));
            }
        });
        boolean onlyStatics =
                scope.onlyStatics(operations) && table.clustering().stream().noneMatch(values::containsKey);
        Rows row = new InsertedRow(
                table,
                keyTerms(table.partitionKey(), values, "partition key parts"),
                onlyStatics ? List.of() : keyTerms(table.clustering(), values, "clustering keys"));
        return new RowChange(scope, row, onlyStatics ? RowWrite.Kind.UPDATE : RowWrite.Kind.INSERT, operations);
    }

    static void checkTable(Table table) {
        if (table.isCounter()) {
            throw INVALID.exception("INSERT statements are not allowed on counter tables, use UPDATE instead");
        }
    }

    private static List<Term> keyTerms(List<Column> columns, Map<Column, Term> values, String description) {
        if (!values.keySet().containsAll(columns)) {
            throw INVALID.exception(
                    "Some %s are missing: %s",
                    description,
                    columns.stream()
                            .filter(column -> !values.containsKey(column))
                            .map(Column::name)
                            .collect(joining(", ")));
        }
        return columns.stream().map(values::get).toList();
    }

    /** It is the static row if the table has clustering columns and the statement gives none. */
    record InsertedRow(Table table, List<Term> partition, List<Term> clustering) implements Rows {
        @Override
        public List<RowKey> keys(Bindings bindings) {
            byte[][] partitionValues = evaluate(table.partitionKey(), partition, bindings);
            return List.of(
                    onlyStatics()
                            ? RowKey.ofStatic(RowKey.partitionPrefix(table, partitionValues))
                            : RowKey.of(table, partitionValues, evaluate(table.clustering(), clustering, bindings)));
        }

        @Override
        public boolean onlyStatics() {
            return clustering.size() < table.clustering().size();
        }

        @Override
        public List<Integer> partitionKeyVariables() {
            return partition.stream().allMatch(Marker.class::isInstance)
                    ? partition.stream().map(term -> ((Marker) term).index()).toList()
                    : List.of();
        }

        private static byte[][] evaluate(List<Column> columns, List<Term> terms, Bindings bindings) {
            byte[][] values = new byte[terms.size()][];
            for (int i = 0; i < values.length; i++) {
                byte[] value = terms.get(i).evaluate(bindings);
                if (value == null) {
                    throw INVALID.exception(
                            "Invalid null value in condition for column %s",
                            columns.get(i).name());
                }
                if (Values.isUnset(value)) {
                    throw INVALID.exception(
                            "Invalid unset value for column %s", columns.get(i).name());
                }
                values[i] = value;
            }
            return values;
        }
    }
}
