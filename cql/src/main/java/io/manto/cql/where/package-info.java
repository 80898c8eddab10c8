/**
 * WHERE clauses: checked by Cassandra's rules and compiled once, then bound for each execution to partitions, key
 * ranges and a predicate. All of it is immutable.
 */
@NullMarked
package io.manto.cql.where;

import org.jspecify.annotations.NullMarked;
