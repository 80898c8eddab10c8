/** The REST front end, and the guard of every HTTP route. Requests run on Vert.x event loops, and never block them. */
@NullMarked
package io.manto.gateway.rest;

import org.jspecify.annotations.NullMarked;
