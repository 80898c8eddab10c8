package io.manto.benchmarks.differential.random;

/**
 * A materialized view, and how to get its rows without it.
 *
 * @param contents reads the whole view
 * @param scan reads the same columns from the base table. Its rows with a null in the first column are not in the view.
 */
public record View(Table table, String contents, String scan) {}
