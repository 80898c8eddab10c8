package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bytes.Bytes;
import io.manto.core.error.Limits;
import io.manto.core.type.Composites;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of an IN, at most {@link Limits#IN_VALUES} of them. */
public sealed interface TermList {
    /** In the order given, with any duplicates. A listed one may be null or {@code Values.UNSET}. */
    List<byte @Nullable []> evaluate(Bindings bindings);

    /** {@code IN (a, b)}. */
    record Listed(List<Term> terms) implements TermList {
        public Listed {
            checkCount(terms.size());
        }

        @Override
        public List<byte @Nullable []> evaluate(Bindings bindings) {
            List<byte @Nullable []> values = new ArrayList<>(terms.size());
            for (Term term : terms) {
                values.add(term.evaluate(bindings));
            }
            return values;
        }
    }

    /** {@code IN ?}. */
    record Bound(String subject, Marker list) implements TermList {
        @Override
        public List<byte @Nullable []> evaluate(Bindings bindings) {
            byte[] bound = bindings.values().get(list.index());
            if (bound != null && bound.length >= Integer.BYTES) {
                checkCount(Bytes.intAt(bound, 0));
            }
            byte[] value = list.evaluate(bindings);
            if (value == null || Values.isUnset(value)) {
                throw INVALID.exception("Invalid %s value for column %s", value == null ? "null" : "unset", subject);
            }
            return new ArrayList<>(Composites.unpackElements(value));
        }
    }

    private static void checkCount(int count) {
        if (count > Limits.IN_VALUES) {
            throw INVALID.exception("An IN of %d values is over the limit of %d", count, Limits.IN_VALUES);
        }
    }
}
