/** Where everything is in a shard's store, and in what form. These are stored formats. Any thread may use them. */
@NullMarked
package io.manto.storage.layout;

import org.jspecify.annotations.NullMarked;
