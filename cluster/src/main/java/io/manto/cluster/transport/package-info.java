/**
 * Calls between processes. All the calls from one process to another share one gRPC stream, and those that wait share a
 * message. Netty's event loops move the bytes and complete the callers' futures, and a pool of workers runs the calls.
 */
@NullMarked
package io.manto.cluster.transport;

import org.jspecify.annotations.NullMarked;
