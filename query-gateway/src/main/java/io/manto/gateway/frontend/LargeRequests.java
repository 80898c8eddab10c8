package io.manto.gateway.frontend;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;

/** An eighth of the heap, for all the large requests of one port. Small ones are bounded by their number. */
@Singleton
public final class LargeRequests {
    private static final int SMALL_BYTES = 256 << 10;

    private final Semaphore freeBytes = new Semaphore((int) Math.min(
            Integer.MAX_VALUE,
            Math.max(Limits.REQUEST_BYTES, Runtime.getRuntime().maxMemory() / 8)));

    public static MantoException refusal() {
        return ErrorCode.OVERLOADED.exception("Too many large requests are arriving at once");
    }

    public Room newRoom() {
        return new Room();
    }

    /** What one request holds. One thread at a time may use it. */
    public final class Room {
        private int heldBytes;

        /** False if there is no room for a request of this size. */
        public boolean growTo(int requestBytes) {
            if (requestBytes <= Math.max(SMALL_BYTES, heldBytes)) {
                return true;
            }
            boolean fits = freeBytes.tryAcquire(requestBytes - heldBytes);
            heldBytes = fits ? requestBytes : heldBytes;
            return fits;
        }

        public void vacate() {
            if (heldBytes > 0) {
                freeBytes.release(heldBytes);
                heldBytes = 0;
            }
        }
    }
}
