package io.manto.cql.ddl;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaObject;
import io.manto.core.schema.Table;
import io.manto.core.type.UserType;
import io.manto.cql.ddl.DdlResult.Change;
import io.manto.cql.ddl.DdlResult.Target;
import io.manto.cql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement's work in progress: the schema that it reads, the edits that it makes, and its warnings. */
final class Scope {
    private final Schema schema;
    private final @Nullable String sessionKeyspace;
    private final Schema.Editor editor;
    private final List<String> warnings = new ArrayList<>();

    Scope(Schema schema, @Nullable String sessionKeyspace) {
        this.schema = schema;
        this.sessionKeyspace = sessionKeyspace;
        this.editor = schema.edit();
    }

    /** The schema before the statement. */
    Schema schema() {
        return schema;
    }

    Schema.Editor editor() {
        return editor;
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    /** The name of the keyspace that the statement would change. */
    String keyspaceOf(Name name) {
        String keyspace = name.keyspaceOr(sessionKeyspace);
        SystemKeyspace.requireModifiable(keyspace);
        return keyspace;
    }

    Keyspace existingKeyspace(Name name) {
        Keyspace keyspace = schema.findKeyspace(keyspaceOf(name));
        if (keyspace == null) {
            throw ErrorCode.INVALID.exception("Keyspace '%s' doesn't exist", keyspaceOf(name));
        }
        return keyspace;
    }

    @Nullable
    Table findTableOrView(Name name) {
        return schema.findTable(keyspaceOf(name), name.name());
    }

    @Nullable
    Table findView(Name name) {
        Table table = findTableOrView(name);
        return table != null && table.isView() ? table : null;
    }

    @Nullable
    UserType findType(Name name) {
        Keyspace keyspace = schema.findKeyspace(keyspaceOf(name));
        return keyspace == null ? null : keyspace.type(name.name()).orElse(null);
    }

    /** The end of a statement whose subject is not there. */
    DdlResult missing(String kind, Name name, boolean ifExists) {
        return unchangedIf(
                ifExists, ErrorCode.INVALID.exception("%s '%s.%s' doesn't exist", kind, keyspaceOf(name), name.name()));
    }

    /** The end of a statement that has nothing to do, which is an error unless it said IF [NOT] EXISTS. */
    DdlResult unchangedIf(boolean tolerated, MantoException refusal) {
        if (!tolerated) {
            throw refusal;
        }
        return unchanged();
    }

    DdlResult unchanged() {
        return new DdlResult(schema, null, List.of());
    }

    DdlResult finish(Change change, Keyspace keyspace) {
        write(change, keyspace);
        return result(new DdlResult.Event(change, Target.KEYSPACE, keyspace.name(), ""));
    }

    DdlResult finish(Change change, Table table) {
        write(change, table);
        return result(new DdlResult.Event(change, Target.TABLE, table.keyspace(), table.name()));
    }

    /** The keyspace already holds the change to its type. */
    DdlResult finish(Change change, Keyspace keyspace, String type) {
        editor.put(keyspace);
        return result(new DdlResult.Event(change, Target.TYPE, keyspace.name(), type));
    }

    DdlResult finishQuietly() {
        return result(null);
    }

    private void write(Change change, SchemaObject object) {
        if (change == Change.DROPPED) {
            editor.remove(object);
        } else {
            editor.put(object);
        }
    }

    private DdlResult result(DdlResult.@Nullable Event event) {
        return new DdlResult(editor.build(), event, List.copyOf(warnings));
    }
}
