/**
 * Global index entries, and the builds and checks of every index. All of it is pure functions, which the delivery
 * engine's threads call.
 */
@NullMarked
package io.manto.index;

import org.jspecify.annotations.NullMarked;
