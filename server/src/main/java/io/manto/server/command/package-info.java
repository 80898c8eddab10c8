/**
 * The subcommands of {@code manto}, one class each. They run on the main thread, and only {@code serve} boots Quarkus.
 */
@NullMarked
package io.manto.server.command;

import org.jspecify.annotations.NullMarked;
