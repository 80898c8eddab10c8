/**
 * CQL statements as trees of immutable records, which know neither the parser nor the schema. Names arrive with their
 * quotes removed, and in lower case unless they were quoted. Safe on any thread.
 */
@NullMarked
package io.manto.cql.syntax;

import org.jspecify.annotations.NullMarked;
