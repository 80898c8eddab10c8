/** What {@code manto status} shows and judges, read from a gateway's system tables on the caller's thread. */
@NullMarked
package io.manto.server.status;

import org.jspecify.annotations.NullMarked;
