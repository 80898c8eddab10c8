/** The entry point of the {@code manto} command. This module wires the others together, and holds no database logic. */
@NullMarked
package io.manto.server;

import org.jspecify.annotations.NullMarked;
