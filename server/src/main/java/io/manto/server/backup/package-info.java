/** {@code manto backup} and {@code manto restore}, and the directory that a backup is. They run on the main thread. */
@NullMarked
package io.manto.server.backup;

import org.jspecify.annotations.NullMarked;
