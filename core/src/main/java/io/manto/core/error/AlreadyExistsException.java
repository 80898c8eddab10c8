package io.manto.core.error;

/** {@link ErrorCode#ALREADY_EXISTS}, with the names that the native protocol reports. */
public final class AlreadyExistsException extends MantoException {
    private static final long serialVersionUID = 1;

    private final String keyspace;
    private final String table;

    /** The table is empty when it is the keyspace that exists. */
    public AlreadyExistsException(String keyspace, String table) {
        super(
                ErrorCode.ALREADY_EXISTS,
                table.isEmpty()
                        ? "Cannot add existing keyspace \"" + keyspace + '"'
                        : "Cannot add already existing table \"" + table + "\" to keyspace \"" + keyspace + '"');
        this.keyspace = keyspace;
        this.table = table;
    }

    public String keyspace() {
        return keyspace;
    }

    public String table() {
        return table;
    }
}
