/**
 * The coordinator: it runs a planned SELECT in rounds of requests to the shards, and makes pages of their rows. Plans
 * are shared by all threads. All else belongs to one execution, whose steps run one after another.
 */
@NullMarked
package io.manto.gateway.read;

import org.jspecify.annotations.NullMarked;
