package io.manto.cql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the schema. TRUNCATE and REBUILD do, since they replace storage ids. */
public sealed interface SchemaStatement extends Statement {
    record CreateKeyspace(String name, boolean ifNotExists, Options options) implements SchemaStatement {}

    record AlterKeyspace(String name, boolean ifExists, Options options) implements SchemaStatement {}

    record DropKeyspace(String name, boolean ifExists) implements SchemaStatement {}

    /** Holds every primary key that was declared, inline or not; exactly one is valid. */
    record CreateTable(
            Name name,
            boolean ifNotExists,
            List<Definition> columns,
            List<PrimaryKey> primaryKeys,
            List<Ordering> clusteringOrder,
            Options options)
            implements SchemaStatement {}

    record AlterTable(Name name, boolean ifExists, Alteration alteration) implements SchemaStatement {}

    record DropTable(Name name, boolean ifExists) implements SchemaStatement {}

    record Truncate(Name name) implements SchemaStatement {}

    record CreateType(Name name, boolean ifNotExists, List<Definition> fields) implements SchemaStatement {}

    record AlterType(Name name, boolean ifExists, Alteration alteration) implements SchemaStatement {}

    record DropType(Name name, boolean ifExists) implements SchemaStatement {}

    /** {@code partitionKey} holds the {@code pk} of {@code ON t ((pk), c)}, and is otherwise empty. */
    record CreateIndex(
            @Nullable String name,
            boolean ifNotExists,
            boolean custom,
            boolean global,
            Name table,
            List<String> partitionKey,
            List<IndexTarget> targets,
            @Nullable String using,
            Options options)
            implements SchemaStatement {}

    record DropIndex(Name name, boolean ifExists) implements SchemaStatement {}

    record CreateView(
            Name name,
            boolean ifNotExists,
            Select query,
            PrimaryKey primaryKey,
            List<Ordering> clusteringOrder,
            Options options)
            implements SchemaStatement {}

    record AlterView(Name name, boolean ifExists, Options options) implements SchemaStatement {}

    record DropView(Name name, boolean ifExists) implements SchemaStatement {}

    record Rebuild(Derived kind, Name name) implements SchemaStatement {}

    record CreateSource(Name name, boolean ifNotExists, String topic, Name table, Options options)
            implements SchemaStatement {}

    record DropSource(Name name, boolean ifExists) implements SchemaStatement {}
}
