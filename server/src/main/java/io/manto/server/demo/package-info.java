/** A tour of indexes and views on generated data. It runs on the main thread, and waits for each statement. */
@NullMarked
package io.manto.server.demo;

import org.jspecify.annotations.NullMarked;
