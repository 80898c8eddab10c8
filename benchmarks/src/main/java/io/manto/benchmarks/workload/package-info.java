/** Generated rows, the statements that are timed on them, and the check of every answer. All immutable. */
@NullMarked
package io.manto.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
