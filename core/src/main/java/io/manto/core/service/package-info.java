/**
 * The interfaces through which the services reach each other, directly or over gRPC. Any thread may call them, and no
 * call blocks. Waits are bounded, and failures are MantoExceptions.
 */
@NullMarked
package io.manto.core.service;

import org.jspecify.annotations.NullMarked;
