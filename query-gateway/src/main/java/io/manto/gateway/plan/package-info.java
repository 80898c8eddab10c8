/**
 * The planner. A {@link io.manto.gateway.plan.Query} is checked and decided once for a statement; with values, it gives
 * the {@link io.manto.gateway.plan.Route} to its rows. Any thread may use all of it.
 */
@NullMarked
package io.manto.gateway.plan;

import org.jspecify.annotations.NullMarked;
