/** The gRPC front end. Each call runs on the Vert.x event loop of its connection, and never blocks it. */
@NullMarked
package io.manto.gateway.grpc;

import org.jspecify.annotations.NullMarked;
