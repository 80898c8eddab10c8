/** The ways in which rows enter and leave Manto in bulk. Each runs on its caller's thread. */
@NullMarked
package io.manto.benchmarks.ingest;

import org.jspecify.annotations.NullMarked;
