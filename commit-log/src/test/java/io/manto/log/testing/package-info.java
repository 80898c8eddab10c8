/**
 * Fakes that other modules test on: a log in memory with seeded faults, and threads and time simulated on one thread.
 */
@NullMarked
package io.manto.log.testing;

import org.jspecify.annotations.NullMarked;
