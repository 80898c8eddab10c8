/** How the shell shows rows, plans and CQL. No state is shared between threads. */
@NullMarked
package io.manto.server.shell.show;

import org.jspecify.annotations.NullMarked;
