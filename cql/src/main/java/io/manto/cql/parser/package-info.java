/**
 * Turns text into syntax trees. {@code CqlGrammar.g4} recognises it, and one builder for each family of statements
 * makes the records. {@link io.manto.cql.parser.CqlParser} is the entry, and is safe on any thread.
 */
@NullMarked
package io.manto.cql.parser;

import org.jspecify.annotations.NullMarked;
