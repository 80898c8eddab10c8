package io.manto.core.error;

import java.time.Duration;

/** Every limit on a request. Each is far above real use, and is checked before the work that it bounds. */
public final class Limits {
    /** A native protocol frame, a gRPC message or a {@code /v1/cql} body. */
    public static final int REQUEST_BYTES = 16 << 20;
    /** The text of one statement. Large values belong in bind values. */
    public static final int STATEMENT_CHARACTERS = 1 << 20;
    /** Brackets of any kind inside one another, in CQL and in JSON; also types inside types. */
    public static final int NESTING = 64;
    /** The operators and brackets between a whole expression and any one of its values. */
    public static final int EXPRESSION_DEPTH = 256;
    /** The types inside one column or user type, counting a user type again wherever it is used. */
    public static final int TYPE_PARTS = 10_000;
    /** The names, values and brackets of one JSON document, each of which takes far more memory than text. */
    public static final int JSON_TOKENS = 2_000_000;
    /** The values of one gRPC message, for the same reason. A list, row or statement counts as one too. */
    public static final int GRPC_VALUES = 1_000_000;
    /** The values of one IN, and the product of the INs on a primary key. */
    public static final int IN_VALUES = 65_535;
    /** A partition key, a clustering key or an indexed value. */
    public static final int KEY_BYTES = 65_535;
    /** One encoded write or batch, and so any one value. */
    public static final int COMMAND_BYTES = 16 << 20;
    /** One row: its values and tombstones. A shard holds a whole row in memory to change it. */
    public static final int ROW_BYTES = 20 << 20;
    /** What each cell adds to the size of a row, and each element of a collection to that of a write. */
    public static final int CELL_BYTES = 64;
    /** A varint or decimal: about 78,000 digits. Converting one takes more than linear time. */
    public static final int NUMBER_BYTES = 1 << 15;

    /** Twice what a character of a file's row takes on its way to the log, as text, as a value and in a record. */
    public static final int FILE_CHARACTER_HEAP_BYTES = 20;
    /**
     * One row of a file that is loaded. A longer one stops the load, since its end may never come. JSON may spell a
     * byte in six characters. Less on a heap under 2.4 GiB.
     */
    public static final int FILE_ROW_CHARACTERS =
            (int) Math.min(6 * ROW_BYTES, Runtime.getRuntime().maxMemory() / FILE_CHARACTER_HEAP_BYTES);
    /** The fields of one CSV row: as many as a spreadsheet has columns. */
    public static final int FILE_ROW_FIELDS = 16_384;

    public static final int BATCH_STATEMENTS = 65_535;
    /** A page ends with the row that takes it past this. */
    public static final int PAGE_BYTES = 1 << 20;
    /** The result of a query whose client does not page, as the heap holds it. Less on a heap under 1 GiB. */
    public static final int UNPAGED_RESULT_BYTES =
            (int) Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 8);

    /** The weight of a gateway's prepared statements. The least used make way. */
    public static final int PREPARED_CACHE_BYTES = 32 << 20;
    /** Open at once on the CQL port, and again on the HTTP port. */
    public static final int CONNECTIONS = 4096;
    /** Twenty years, as in Cassandra. */
    public static final int TTL_SECONDS = 630_720_000;
    /** How long a request may wait for the log, a replica, a delivery or a build. */
    public static final long REQUEST_TIMEOUT_MILLIS = 10_000;

    /** One message of an export or a backup. */
    public static final int PIECE_BYTES = 256 << 10;

    /** How long the client of a load, an export or a backup may neither send nor read. */
    public static final Duration IDLE = Duration.ofMinutes(5);

    private Limits() {}
}
