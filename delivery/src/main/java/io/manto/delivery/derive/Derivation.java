package io.manto.delivery.derive;

import io.manto.core.row.Row;
import io.manto.delivery.Writes;
import org.jspecify.annotations.Nullable;

/** How one view or global index follows its table, in one version of the schema. */
public interface Derivation {
    /**
     * Gives the writes that a change of one row calls for. Null stands for no live row.
     *
     * @throws MantoException if the view or index cannot hold what it should
     */
    void derive(@Nullable Row before, @Nullable Row after, Writes writes);
}
