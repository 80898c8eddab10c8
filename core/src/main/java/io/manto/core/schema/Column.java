package io.manto.core.schema;

import io.manto.core.type.CqlType;

/**
 * A column of a table or view.
 *
 * @param id names the column in stored rows. It is small, and its table never uses it again. A view's column has the id
 *     of the base column that it copies.
 * @param position the place in the partition key or the clustering, and -1 for any other column
 */
public record Column(int id, String name, CqlType type, Kind kind, int position, boolean descending) {
    public enum Kind {
        PARTITION_KEY,
        CLUSTERING,
        STATIC,
        REGULAR
    }

    public static Column partitionKey(int id, String name, CqlType type, int position) {
        return new Column(id, name, type, Kind.PARTITION_KEY, position, false);
    }

    public static Column clustering(int id, String name, CqlType type, int position, boolean descending) {
        return new Column(id, name, type, Kind.CLUSTERING, position, descending);
    }

    public static Column regular(int id, String name, CqlType type) {
        return new Column(id, name, type, Kind.REGULAR, -1, false);
    }

    public static Column ofStatic(int id, String name, CqlType type) {
        return new Column(id, name, type, Kind.STATIC, -1, false);
    }

    public boolean isPrimaryKey() {
        return kind == Kind.PARTITION_KEY || kind == Kind.CLUSTERING;
    }

    public boolean isStatic() {
        return kind == Kind.STATIC;
    }

    public Column withName(String newName) {
        return new Column(id, newName, type, kind, position, descending);
    }

    public Column withType(CqlType newType) {
        return new Column(id, name, newType, kind, position, descending);
    }
}
