/** Takes checked writes to the shards' logs, and waits for what the client must be told. Any thread may call it. */
@NullMarked
package io.manto.gateway.write;

import org.jspecify.annotations.NullMarked;
