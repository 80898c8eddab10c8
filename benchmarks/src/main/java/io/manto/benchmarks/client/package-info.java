/** Clients of each interface, behind one pipelined connection that belongs to one thread. */
@NullMarked
package io.manto.benchmarks.client;

import org.jspecify.annotations.NullMarked;
