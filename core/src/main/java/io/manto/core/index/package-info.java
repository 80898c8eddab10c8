/** What a row puts in an index, and what a query looks for there. */
@NullMarked
package io.manto.core.index;

import org.jspecify.annotations.NullMarked;
