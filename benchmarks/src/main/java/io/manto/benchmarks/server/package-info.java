/** Manto and Cassandra as child processes on loopback, and what they cost. Each belongs to one thread. */
@NullMarked
package io.manto.benchmarks.server;

import org.jspecify.annotations.NullMarked;
