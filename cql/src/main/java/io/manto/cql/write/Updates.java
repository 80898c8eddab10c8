package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.SYNTAX;

import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.schema.Column;
import io.manto.cql.syntax.Assignment;
import io.manto.cql.syntax.Modification;
import io.manto.cql.where.WriteKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compiles UPDATE. */
final class Updates {
    private Updates() {}

    static Change compile(Scope scope, Modification.Update update) {
        checkCompatible(update.assignments());
        List<Operation> operations = new ArrayList<>();
        for (Assignment assignment : update.assignments()) {
            Column column = scope.table().column(assignment.column());
            if (column.isPrimaryKey()) {
                throw INVALID.exception("PRIMARY KEY part %s found in SET part", column.name());
            }
            operations.add(new Assignments(column, assignment, scope.terms()).compile());
        }
        boolean onlyStatics = scope.onlyStatics(operations);
        WriteKeys keys = WriteKeys.forUpdate(scope.table(), update.where(), scope.terms(), onlyStatics);
        return new RowChange(scope, new WhereRows(keys, onlyStatics, "updates"), RowWrite.Kind.UPDATE, operations);
    }

    /** A column that is replaced cannot also be changed in another way, and a field is set only once. */
    private static void checkCompatible(List<Assignment> assignments) {
        Map<String, Assignment> last = new HashMap<>();
        Set<List<String>> fields = new HashSet<>();
        for (Assignment assignment : assignments) {
            Assignment earlier = last.put(assignment.column(), assignment);
            boolean replaced = earlier instanceof Assignment.Replace
                    || (earlier != null && assignment instanceof Assignment.Replace);
            if (replaced
                    || (assignment instanceof Assignment.SetField set
                            && !fields.add(List.of(set.column(), set.field())))) {
                throw SYNTAX.exception("Multiple incompatible setting of column %s", assignment.column());
            }
        }
    }
}
