/** What the index service and the view service share: changes become writes, builds are driven, and checks are run. */
@NullMarked
package io.manto.delivery.derive;

import org.jspecify.annotations.NullMarked;
