/** Rows as immutable values, and the rules by which writes merge into them. */
@NullMarked
package io.manto.core.row;

import org.jspecify.annotations.NullMarked;
