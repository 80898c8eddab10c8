/**
 * What follows SELECT, and GROUP BY: compiled once, then applied to rows by any thread. A Group belongs to one
 * execution.
 */
@NullMarked
package io.manto.cql.select;

import org.jspecify.annotations.NullMarked;
