package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.key.KeyRange;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Modification;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Constant;
import io.manto.cql.where.WriteKeys;
import java.util.List;

/** Compiles DELETE: of cells, of rows, or of ranges and partitions. */
final class Deletes {
    private Deletes() {}

    static Change compile(Scope scope, Modification.Delete delete) {
        List<Operation> operations = delete.targets().stream()
                .map(target -> operation(scope, target))
                .toList();
        boolean onlyStatics = scope.onlyStatics(operations);
        WriteKeys keys = WriteKeys.forDelete(scope.table(), delete.where(), scope.terms(), onlyStatics);
        if (onlyStatics || keys.namesRows()) {
            RowWrite.Kind kind = operations.isEmpty() ? RowWrite.Kind.DELETE : RowWrite.Kind.UPDATE;
            return new RowChange(scope, new WhereRows(keys, onlyStatics, "deletions"), kind, operations);
        }
        if (!scope.ifClause().isEmpty()) {
            boolean deletesStatics = !operations.isEmpty()
                    && operations.stream().allMatch(each -> each.column().isStatic());
            throw INVALID.exception(
                    "DELETE statements must restrict all PRIMARY KEY columns with equality relations in order to %s non static columns",
                    deletesStatics ? "use IF condition on" : "delete");
        }
        if (!operations.isEmpty()) {
            throw INVALID.exception("Range deletions are not supported for specific columns");
        }
        return new RangeChange(scope.table(), keys);
    }

    private static Operation operation(Scope scope, Expression target) {
        Column column = scope.table().column(IfClause.columnNameOf(target));
        if (column.isPrimaryKey()) {
            throw INVALID.exception(
                    "Invalid identifier %s for deletion (should not be a PRIMARY KEY part)", column.name());
        }
        if (target instanceof Expression.ElementAccess element) {
            if (!column.type().isCollection() || !column.type().isMultiCell()) {
                throw INVALID.exception(
                        "Invalid deletion operation for %s collection column %s",
                        column.type().isCollection() ? "frozen" : "non", column.name());
            }
            return Parts.deleteElement(column, element.key(), scope.terms());
        }
        if (target instanceof Expression.FieldAccess access) {
            return deleteField(column, access.field());
        }
        return new Operation(column, (edits, bindings) -> edits.add(new Edit.Delete(column.id()), 0));
    }

    private static Operation deleteField(Column column, String field) {
        if (!(column.type() instanceof UserType type)) {
            throw INVALID.exception("Invalid field deletion operation for non-UDT column %s", column.name());
        }
        if (type.frozen()) {
            throw INVALID.exception("Frozen UDT column %s does not support field deletions", column.name());
        }
        return Parts.field(column, Parts.fieldIndex(column, type, field), Constant.NULL);
    }

    private record RangeChange(Table table, WriteKeys keys) implements Change {
        @Override
        public void addTo(Changes changes, Bindings bindings, long timestamp, int ttl) {
            List<KeyRange> ranges = keys.restrictsClustering()
                    ? keys.ranges(bindings)
                    : keys.partitions(bindings).stream().map(KeyRange::prefixed).toList();
            for (KeyRange range : ranges) {
                changes.visit(range.start());
                changes.add(
                        new Mutation.RangeDelete(table.id(), range, timestamp),
                        (long) range.start().length + range.end().length);
            }
        }

        @Override
        public List<Integer> partitionKeyVariables() {
            return keys.partitionKeyVariables();
        }

        @Override
        public boolean editsStatics() {
            return false;
        }

        @Override
        public boolean namesRegularRows() {
            return keys.restrictsClustering();
        }

        @Override
        public void checkForConditions() {
            if (keys.hasPartitionIn()) {
                throw INVALID.exception("Batch with conditions cannot span multiple partitions");
            }
            if (keys.hasClusteringIn()) {
                throw INVALID.exception("IN on the clustering key columns is not supported with conditional deletions");
            }
        }
    }
}
