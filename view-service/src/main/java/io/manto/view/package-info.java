/**
 * Materialized views: what a change of a table's row means for each of them. All of it is pure functions, which the
 * delivery engine's threads call.
 */
@NullMarked
package io.manto.view;

import org.jspecify.annotations.NullMarked;
