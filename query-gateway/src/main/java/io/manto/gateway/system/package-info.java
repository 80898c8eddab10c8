/**
 * What drivers and tools read to learn the cluster and its schema: Cassandra's system tables, and DESCRIBE. Nothing is
 * stored; each read computes its rows. Safe on any thread.
 */
@NullMarked
package io.manto.gateway.system;

import org.jspecify.annotations.NullMarked;
