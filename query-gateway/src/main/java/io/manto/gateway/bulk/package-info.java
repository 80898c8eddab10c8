/**
 * The gRPC and REST front ends of bulk loads and exports. Each transfer has a thread that may block, and talks to its call's event loop through bounded queues.
 */
@NullMarked
package io.manto.gateway.bulk;

import org.jspecify.annotations.NullMarked;
