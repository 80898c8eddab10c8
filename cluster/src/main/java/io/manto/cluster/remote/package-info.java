/**
 * The services, wherever they run: the table of their methods, what a process exports, and the clients that choose an
 * instance and fail over. Any thread may call them.
 */
@NullMarked
package io.manto.cluster.remote;

import org.jspecify.annotations.NullMarked;
