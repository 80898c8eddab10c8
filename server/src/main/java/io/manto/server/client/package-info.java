/**
 * How a command reaches a running server: its options, the login, and failures in words for the user. Nothing here
 * boots Quarkus. A {@link io.manto.server.client.Client} may be used from any thread.
 */
@NullMarked
package io.manto.server.client;

import org.jspecify.annotations.NullMarked;
