/** The shell in a terminal, on JLine: editing, history, completion and paging. It runs on the main thread. */
@NullMarked
package io.manto.server.shell.prompt;

import org.jspecify.annotations.NullMarked;
