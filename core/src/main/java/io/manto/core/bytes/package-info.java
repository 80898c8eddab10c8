/** The primitives from which keys and stored formats are written. Instances belong to one thread. */
@NullMarked
package io.manto.core.bytes;

import org.jspecify.annotations.NullMarked;
