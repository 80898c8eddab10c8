/**
 * Compares a view or index with its table under live writes: a {@link io.manto.delivery.check.Cut} makes both stand
 * still, and a comparison of digests finds what differs. Checks have their own scheduler, so they never hold up
 * delivery.
 */
@NullMarked
package io.manto.delivery.check;

import org.jspecify.annotations.NullMarked;
