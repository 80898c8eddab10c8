/** Conditions on a row, as values that travel from the planner to the storage node. */
@NullMarked
package io.manto.core.predicate;

import org.jspecify.annotations.NullMarked;
