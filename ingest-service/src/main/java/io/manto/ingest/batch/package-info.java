/** The parts of logged batches that belong to other shards. The delivery engine's thread runs it. */
@NullMarked
package io.manto.ingest.batch;

import org.jspecify.annotations.NullMarked;
