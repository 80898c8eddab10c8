/**
 * What a gateway's front ends and the bulk loader say to each other. Its calls block, so each load has a thread.
 */
@NullMarked
package io.manto.core.bulk;

import org.jspecify.annotations.NullMarked;
