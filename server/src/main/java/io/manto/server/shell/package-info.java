/**
 * {@code manto shell}: cuts input into statements, and runs them over gRPC. All of it runs on the main thread, which
 * Ctrl-C interrupts.
 */
@NullMarked
package io.manto.server.shell;

import org.jspecify.annotations.NullMarked;
