/** Conditions on a row, as values that travel from the planner to the storage node. Safe on any thread. */
@NullMarked
package io.manto.core.predicate;

import org.jspecify.annotations.NullMarked;
