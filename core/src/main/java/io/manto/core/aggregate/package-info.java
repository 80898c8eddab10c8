/** The aggregate functions, for queries and for views. */
@NullMarked
package io.manto.core.aggregate;

import org.jspecify.annotations.NullMarked;
