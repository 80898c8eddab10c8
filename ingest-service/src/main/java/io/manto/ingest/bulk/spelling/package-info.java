/**
 * Values as people and their programs spell them. Text with two readings is settled by an option or by the rest of its file, and never by a guess. Each object serves one file, on one thread.
 */
@NullMarked
package io.manto.ingest.bulk.spelling;

import org.jspecify.annotations.NullMarked;
