/**
 * The built-in scalar functions, casts and operators, and the choice among their overloads. A function is chosen once,
 * when a statement is prepared, and may then be applied on any thread.
 */
@NullMarked
package io.manto.cql.function;

import org.jspecify.annotations.NullMarked;
