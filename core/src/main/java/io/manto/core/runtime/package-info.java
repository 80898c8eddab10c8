/** Time and threads, injected so that a seeded simulation can run the whole system in one thread. */
@NullMarked
package io.manto.core.runtime;

import org.jspecify.annotations.NullMarked;
