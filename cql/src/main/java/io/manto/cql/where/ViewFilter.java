package io.manto.cql.where;

import com.google.common.collect.Sets;
import io.manto.core.error.ErrorCode;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Relation;
import io.manto.cql.term.BindVariables;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The WHERE clause of a materialized view, which has no bind markers.
 *
 * @param restricted the columns that are not null in any row that passes
 */
public record ViewFilter(Predicate predicate, Set<Column> restricted) {
    public static ViewFilter compile(Schema schema, Table base, List<Relation> relations) {
        List<Restriction> restrictions =
                new RelationCompiler(base, new TermCompiler(schema, base, new BindVariables(0))).compile(relations);
        Conflicts.check(base, restrictions);
        Restriction all = new Restriction.And(restrictions);
        if (all.leaves().stream().anyMatch(Restriction.Token.class::isInstance)) {
            throw ErrorCode.INVALID.exception("Cannot use token relation when defining a materialized view");
        }
        return new ViewFilter(all.bind(Bindings.NONE, restriction -> Folding.NONE), neverNull(all));
    }

    private static Set<Column> neverNull(Restriction restriction) {
        if (restriction instanceof Restriction.And and) {
            return and.parts().stream()
                    .flatMap(part -> neverNull(part).stream())
                    .collect(Collectors.toSet());
        }
        if (restriction instanceof Restriction.Or or) {
            return Set.copyOf(or.parts().stream()
                    .map(ViewFilter::neverNull)
                    .reduce(Sets::intersection)
                    .orElseThrow());
        }
        return Set.copyOf(restriction.columns());
    }
}
