/** Cassandra's rules for what a write, a delete and the passing of time do to a row. They are pure functions. */
@NullMarked
package io.manto.core.merge;

import org.jspecify.annotations.NullMarked;
