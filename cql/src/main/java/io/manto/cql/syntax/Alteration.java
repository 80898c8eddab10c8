package io.manto.cql.syntax;

import java.util.List;

/** What ALTER TABLE does to columns. ALTER TYPE does the first two to fields. */
public sealed interface Alteration {
    record Add(List<Definition> definitions, boolean ifNotExists) implements Alteration {}

    record RenameAll(List<Rename> renames, boolean ifExists) implements Alteration {}

    record Drop(List<String> columns, boolean ifExists) implements Alteration {}

    record With(Options options) implements Alteration {}
}
