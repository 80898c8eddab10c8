/** What a topic's record means for a table. Each format is a pure function of the record and one schema. */
@NullMarked
package io.manto.ingest.source.format;

import org.jspecify.annotations.NullMarked;
