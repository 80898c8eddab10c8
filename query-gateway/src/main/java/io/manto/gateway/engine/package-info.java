/**
 * The one engine behind the three front ends: it prepares statements and runs them. Any thread may call it, and no call
 * blocks.
 */
@NullMarked
package io.manto.gateway.engine;

import org.jspecify.annotations.NullMarked;
