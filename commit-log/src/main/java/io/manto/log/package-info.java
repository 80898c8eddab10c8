/** The commit log and the schema log. Any thread may call these interfaces, and no call blocks. */
@NullMarked
package io.manto.log;

import org.jspecify.annotations.NullMarked;
