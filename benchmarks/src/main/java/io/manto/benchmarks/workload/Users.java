package io.manto.benchmarks.workload;

/** The rows, each computed from its id, so that any answer can be checked without keeping the data. */
public record Users(long seed, long rows) {
    public static final String COLUMNS = "id, email, country, age, score, bio";
    public static final String DEFINITION =
            " (id bigint PRIMARY KEY, email text, country text, age int, score int, bio text)";
    static final int COUNTRIES = 50;
    static final int SCORES = 1_000_000;
    static final int PARTITION_ROWS = 200;
    static final int KINDS = 20;

    public Users {
        if (rows < 100_000 || rows % PARTITION_ROWS != 0) {
            throw new IllegalArgumentException("The rows must be a multiple of 200, and at least 100,000");
        }
    }

    static String insertInto(String table) {
        return "INSERT INTO " + table + " (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?)";
    }

    static String selectFrom(String tableAndWhere) {
        return "SELECT " + COLUMNS + " FROM " + tableAndWhere;
    }

    public static String viewBy(String column, String name, String table) {
        return "CREATE MATERIALIZED VIEW %s AS SELECT * FROM %s WHERE %s IS NOT NULL AND id IS NOT NULL PRIMARY KEY (%s, id)"
                .formatted(name, table, column, column);
    }

    public Object[] row(long id) {
        return new Object[] {id, email(id), country(id), age(id), score(id), bio(id)};
    }

    /** The row that an operation asks about. */
    long pick(long operation) {
        return hash(operation, 0) % rows;
    }

    /** The start of a range of 1,000 scores. */
    int lowScore(long operation) {
        return (int) (hash(operation, 1) % (SCORES - 1000));
    }

    String email(long id) {
        return Long.toString(hash(id, 2), 36) + "@example.org";
    }

    String country(long id) {
        return "country-" + hash(id, 3) % COUNTRIES;
    }

    int age(long id) {
        return 18 + (int) (hash(id, 4) % 60);
    }

    int score(long id) {
        return (int) (hash(id, 5) % SCORES);
    }

    long devices() {
        return rows / PARTITION_ROWS;
    }

    long device(long id) {
        return id % devices();
    }

    int kind(long id) {
        return (int) (id / devices() % KINDS);
    }

    String bio(long id) {
        StringBuilder bio = new StringBuilder();
        for (int word = 0; word < 6; word++) {
            bio.append(Long.toHexString(hash(id, 6 + word))).append(' ');
        }
        return bio.toString();
    }

    /** SplitMix64's finalizer. */
    private long hash(long value, int field) {
        long mixed = (value * 16 + field + 1) * 0x9E3779B97F4A7C15L + seed * 0xD1B54A32D192ED03L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return (mixed ^ (mixed >>> 31)) >>> 1;
    }
}
