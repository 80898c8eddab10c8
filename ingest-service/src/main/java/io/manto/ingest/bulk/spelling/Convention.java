package io.manto.ingest.bulk.spelling;

import static io.manto.core.type.ValueText.excerpt;

import org.jspecify.annotations.Nullable;

/** A habit that a file has throughout, such as its order of day and month. Values with one reading show which. */
final class Convention<T extends Enum<T>> {
    private final @Nullable T given;
    private final String fix;

    private @Nullable T shown;
    private boolean mixed;
    /** The first value whose reading depended on it. */
    private @Nullable String dependent;

    /** @param fix the option that settles it */
    Convention(@Nullable T given, String fix) {
        this.given = given;
        this.fix = fix;
    }

    @Nullable
    T given() {
        return given;
    }

    /** The text has only this reading. */
    void observe(T habit, String text) {
        if (shown == habit) {
            return;
        }
        if (shown == null) {
            shown = habit;
            return;
        }
        mixed = true;
        if (dependent != null) {
            throw new Ambiguity(
                    "'%s' is spelled unlike other values, so '%s' has two readings. Give %s",
                    excerpt(text), excerpt(dependent), fix);
        }
    }

    /**
     * The habit by which to read text that has two readings.
     *
     * @param usual what holds if the file has shown nothing
     */
    T choose(String text, String readings, @Nullable T usual) {
        if (given != null) {
            return given;
        }
        T habit = shown == null ? usual : shown;
        if (habit == null || mixed) {
            throw new Ambiguity("'%s' could be %s. Give %s", excerpt(text), readings, fix);
        }
        shown = habit;
        dependent = dependent == null ? text : dependent;
        return habit;
    }
}
