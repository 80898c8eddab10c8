/**
 * Starts and stops all of one process but HTTP, in order, and refuses to start before it has changed anything. It runs
 * on the thread of its caller.
 */
@NullMarked
package io.manto.server.instance;

import org.jspecify.annotations.NullMarked;
