/** The schema as immutable values, and the changes of the schema log. Any thread may read them. */
@NullMarked
package io.manto.core.schema;

import org.jspecify.annotations.NullMarked;
