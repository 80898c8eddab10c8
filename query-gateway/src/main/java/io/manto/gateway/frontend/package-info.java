/** What the native protocol, gRPC and REST front ends share. Any thread may call it. */
@NullMarked
package io.manto.gateway.frontend;

import org.jspecify.annotations.NullMarked;
