/**
 * Makes one database of many processes: who is in it, who holds what, and how they call each other. It knows the
 * services only by the interfaces of {@link io.manto.core.service}.
 */
@NullMarked
package io.manto.cluster;

import org.jspecify.annotations.NullMarked;
