/** Changes to the schema, from the proposal to the moment when every shard has them. Any thread may call it. */
@NullMarked
package io.manto.gateway.ddl;

import org.jspecify.annotations.NullMarked;
