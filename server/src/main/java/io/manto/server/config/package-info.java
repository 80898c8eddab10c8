/** What an instance is told at start: options, their settings and their checks. Immutable once checked. */
@NullMarked
package io.manto.server.config;

import org.jspecify.annotations.NullMarked;
