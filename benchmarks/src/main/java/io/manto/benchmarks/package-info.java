/** The benchmark command. */
@NullMarked
package io.manto.benchmarks;

import org.jspecify.annotations.NullMarked;
