/** Runs workloads in a closed loop, a thread to a connection, and measures them. */
@NullMarked
package io.manto.benchmarks.load;

import org.jspecify.annotations.NullMarked;
