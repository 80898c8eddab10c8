/** What a row puts in an index, and what a query looks for there. Safe on any thread. */
@NullMarked
package io.manto.core.index;

import org.jspecify.annotations.NullMarked;
