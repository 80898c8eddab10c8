/**
 * Terms: the expressions that stand for a value and name no column. One thread compiles a statement's terms, checking
 * each against what receives it; the compiled terms are immutable, and any thread evaluates them with bind values.
 */
@NullMarked
package io.manto.cql.term;

import org.jspecify.annotations.NullMarked;
