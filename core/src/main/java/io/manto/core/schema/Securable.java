package io.manto.core.schema;

/**
 * What a permission is held on. It goes by id, so a new table never inherits the grants on a dropped one of its name.
 *
 * @param id of the keyspace, table or role; 0 for all of them
 */
public record Securable(Kind kind, int id) {
    public static final Securable ALL_KEYSPACES = new Securable(Kind.ALL_KEYSPACES, 0);
    public static final Securable ALL_ROLES = new Securable(Kind.ALL_ROLES, 0);

    /** Their order is stored. */
    public enum Kind {
        ALL_KEYSPACES,
        KEYSPACE,
        TABLES_OF_KEYSPACE,
        TABLE,
        ALL_ROLES,
        ROLE
    }
}
