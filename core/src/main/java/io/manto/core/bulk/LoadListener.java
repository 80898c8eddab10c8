package io.manto.core.bulk;

/** Hears how a load goes, on the load's thread. It may block to slow the load, or throw to stop it. */
public interface LoadListener {
    /** This many more rows are durable. */
    void written(int rows);

    void rejected(long line, String cause);

    /** A choice made in reading the file, of which its owner should know. A file has only a few. */
    void note(String text);
}
