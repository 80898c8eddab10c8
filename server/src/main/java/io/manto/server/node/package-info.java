/** Wires the roles of one process together, in plain Java. It makes their threads, and has none of its own. */
@NullMarked
package io.manto.server.node;

import org.jspecify.annotations.NullMarked;
