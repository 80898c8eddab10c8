/** The query gateway, put together. The front ends call its engine, and the engine calls the plans. */
@NullMarked
package io.manto.gateway;

import org.jspecify.annotations.NullMarked;
