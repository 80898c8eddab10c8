/** What the log carries: everything that can change a shard. Each is checked in full before it is appended. */
@NullMarked
package io.manto.core.command;

import org.jspecify.annotations.NullMarked;
