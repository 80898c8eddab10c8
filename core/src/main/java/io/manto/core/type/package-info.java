/**
 * CQL's types and their values. A value is a {@code byte[]} in native protocol v4 form; a value of no bytes is the
 * "empty" value, which most types allow and sort first. Everything here is immutable and safe on any thread.
 */
@NullMarked
package io.manto.core.type;

import org.jspecify.annotations.NullMarked;
