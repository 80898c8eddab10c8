/** The one error vocabulary, which each front end maps once to its protocol, and the stated limits. */
@NullMarked
package io.manto.core.error;

import org.jspecify.annotations.NullMarked;
