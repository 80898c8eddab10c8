/**
 * A cluster of real processes on loopback, for {@code manto cluster}, the fault test and the benchmark. {@link
 * io.manto.server.local.Layout} decides what runs where, and {@link io.manto.server.local.LocalCluster} runs it. Any
 * thread may signal a process.
 */
@NullMarked
package io.manto.server.local;

import org.jspecify.annotations.NullMarked;
