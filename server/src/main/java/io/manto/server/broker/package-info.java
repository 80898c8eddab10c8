/** The Kafka broker that runs inside the process when no other is named. Its threads are its own. */
@NullMarked
package io.manto.server.broker;

import org.jspecify.annotations.NullMarked;
