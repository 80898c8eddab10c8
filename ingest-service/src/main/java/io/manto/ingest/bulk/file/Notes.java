package io.manto.ingest.bulk.file;

import com.google.errorprone.annotations.FormatMethod;
import io.manto.core.bulk.LoadListener;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Tells the user of each kind of choice the first time that it is made. */
final class Notes {
    private final LoadListener listener;
    private final Set<String> told = new HashSet<>();

    Notes(LoadListener listener) {
        this.listener = listener;
    }

    @FormatMethod
    void once(String format, Object... arguments) {
        if (told.add(format)) {
            listener.note(String.format(Locale.ROOT, format, arguments));
        }
    }
}
