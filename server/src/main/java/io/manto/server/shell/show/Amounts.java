package io.manto.server.shell.show;

import java.util.Locale;

/** Counts and times in words. */
public final class Amounts {
    private Amounts() {}

    public static String duration(long micros) {
        return micros < 1_000_000
                ? String.format(Locale.ROOT, "%.1f ms", micros / 1e3)
                : String.format(Locale.ROOT, "%.2f s", micros / 1e6);
    }

    static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }
}
