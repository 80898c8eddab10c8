package io.manto.core.schema;

/** Something that DDL creates. Its id is unique in the schema, and is never used again. */
public sealed interface SchemaObject permits Keyspace, Table, Source, Role {
    int id();
}
