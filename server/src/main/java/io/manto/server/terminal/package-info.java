/** What commands print for people to read. No state is shared between threads. */
@NullMarked
package io.manto.server.terminal;

import org.jspecify.annotations.NullMarked;
