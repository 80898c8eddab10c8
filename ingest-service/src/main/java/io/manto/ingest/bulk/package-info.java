/**
 * Bulk loads: rows go to the shards' logs in large commands, in order. A load runs on its caller's thread, in the process of the gateway that received it.
 */
@NullMarked
package io.manto.ingest.bulk;

import org.jspecify.annotations.NullMarked;
