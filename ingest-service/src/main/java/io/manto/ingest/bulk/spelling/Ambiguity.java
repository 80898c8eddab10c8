package io.manto.ingest.bulk.spelling;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** Text with two readings. It stops a load, where a bad value only rejects its row. The message ends with the fix. */
public final class Ambiguity extends RuntimeException {
    private static final long serialVersionUID = 1;

    @FormatMethod
    public Ambiguity(String format, Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments), null, false, false);
    }
}
