/**
 * What the index service and the view service share: changes become writes, builds are driven, and checks are run. It
 * has no threads but the schedulers that it is given.
 */
@NullMarked
package io.manto.delivery.derive;

import org.jspecify.annotations.NullMarked;
