/**
 * The client's side of {@code manto import} and {@code manto export}, which move a file's bytes and leave reading and writing rows to the server. They run on the main thread.
 */
@NullMarked
package io.manto.server.transfer;

import org.jspecify.annotations.NullMarked;
