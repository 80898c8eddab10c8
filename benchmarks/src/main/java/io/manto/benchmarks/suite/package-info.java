/** What is run on which servers, and what is reported of it. A suite runs in the command's thread. */
@NullMarked
package io.manto.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
