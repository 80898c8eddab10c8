/** Results as Markdown tables and charts. A report belongs to one thread. */
@NullMarked
package io.manto.benchmarks.report;

import org.jspecify.annotations.NullMarked;
