/**
 * Cassandra's native protocol, version 4. Each connection belongs to one Netty event loop, which reads its requests,
 * runs those that need no wait, and writes all of its replies.
 */
@NullMarked
package io.manto.gateway.protocol;

import org.jspecify.annotations.NullMarked;
