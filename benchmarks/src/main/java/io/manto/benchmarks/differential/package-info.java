/**
 * The differential test: the same seeded statements go to Manto and to Cassandra. Each round has a thread, and they
 * share only the tally.
 */
@NullMarked
package io.manto.benchmarks.differential;

import org.jspecify.annotations.NullMarked;
