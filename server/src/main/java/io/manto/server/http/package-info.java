/**
 * The Quarkus side of an instance: the beans behind gRPC, REST, health and metrics, which run on Vert.x event loops.
 */
@NullMarked
package io.manto.server.http;

import org.jspecify.annotations.NullMarked;
