/**
 * Schemas, writes and queries drawn from a seed, and their mutants. Pools of values are small, so that writes collide
 * and filters match. Everything here belongs to one thread.
 */
@NullMarked
package io.manto.benchmarks.differential.random;

import org.jspecify.annotations.NullMarked;
