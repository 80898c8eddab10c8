package io.manto.core.bulk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one file, a page at a time, so that loading it gives the same rows. */
public interface FileEncoder {
    /** The file's next bytes. */
    byte[] encode(List<byte[] @Nullable []> rows, boolean lastPage);
}
