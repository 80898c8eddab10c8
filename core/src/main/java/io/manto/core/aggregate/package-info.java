/** The aggregate functions, for queries and for views. An accumulator belongs to one thread. */
@NullMarked
package io.manto.core.aggregate;

import org.jspecify.annotations.NullMarked;
