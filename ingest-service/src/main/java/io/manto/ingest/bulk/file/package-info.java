/**
 * Reads and writes CSV, JSON and JSON Lines in bounded memory. Each object serves one file, on one thread.
 */
@NullMarked
package io.manto.ingest.bulk.file;

import org.jspecify.annotations.NullMarked;
