/**
 * The rules of DDL. Each statement is one class, and a pure function from a schema to the next;
 * {@link io.manto.cql.ddl.Ddl} is the entry. Safe on any thread.
 */
@NullMarked
package io.manto.cql.ddl;

import org.jspecify.annotations.NullMarked;
