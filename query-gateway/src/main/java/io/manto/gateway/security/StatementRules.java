package io.manto.gateway.security;

import static io.manto.core.schema.Permission.ALTER;
import static io.manto.core.schema.Permission.CREATE;
import static io.manto.core.schema.Permission.DROP;
import static io.manto.core.schema.Permission.MODIFY;
import static io.manto.core.schema.Permission.SELECT;

import io.manto.core.schema.Role;
import io.manto.core.schema.Securable;
import io.manto.cql.syntax.Derived;
import io.manto.cql.syntax.Describe;
import io.manto.cql.syntax.Modification;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The permissions that each statement on data or schema needs. One that has no rule here is for superusers. */
record StatementRules(Authority authority, Securables on) {
    /** Drivers can't connect without these. They describe the schema and the cluster, and hold no one's rows. */
    private static final Set<String> PUBLIC_KEYSPACES = Set.of("system", "system_schema", "system_virtual_schema");

    void check(Statement statement) {
        if (statement instanceof Select select) {
            checkRead(select.table());
        } else if (statement instanceof Modification write) {
            checkWrite(write);
        } else if (statement instanceof Statement.Batch batch) {
            batch.statements().forEach(this::checkWrite);
        } else if (statement instanceof Statement.Explain explain) {
            checkRead(explain.select().table());
        } else if (statement instanceof Statement.Check check) {
            authority.require(SELECT, tableOf(check.kind(), check.name()));
        } else if (!(statement instanceof Statement.Use || statement instanceof Describe)) {
            Role.Grant needed = neededBy(statement);
            if (needed == null) {
                authority.requireSuperuser("run this statement");
            } else {
                authority.require(needed.permission(), needed.on());
            }
        }
    }

    private void checkRead(Name table) {
        String keyspace = table.keyspaceOr(on.sessionKeyspace());
        if (!PUBLIC_KEYSPACES.contains(keyspace) || on.schema().findKeyspace(keyspace) != null) {
            authority.require(SELECT, on.table(table));
        }
    }

    void checkWrite(Name table) {
        authority.require(MODIFY, on.table(table));
    }

    /** A condition that fails returns the row. */
    private void checkWrite(Modification write) {
        checkWrite(write.table());
        if (write.condition() != null) {
            authority.require(SELECT, on.table(write.table()));
        }
    }

    /** Sources have no rule: one reads any topic with the server's own Kafka login, and outlives its maker's rights. */
    private Role.@Nullable Grant neededBy(Statement statement) {
        if (statement instanceof SchemaStatement.CreateKeyspace) {
            return new Role.Grant(CREATE, Securable.ALL_KEYSPACES);
        } else if (statement instanceof SchemaStatement.AlterKeyspace alter) {
            return new Role.Grant(ALTER, on.keyspace(alter.name()));
        } else if (statement instanceof SchemaStatement.DropKeyspace drop) {
            return new Role.Grant(DROP, on.keyspace(drop.name()));
        } else if (statement instanceof SchemaStatement.CreateTable create) {
            return new Role.Grant(CREATE, on.tablesBeside(create.name()));
        } else if (statement instanceof SchemaStatement.AlterTable alter) {
            return new Role.Grant(ALTER, on.table(alter.name()));
        } else if (statement instanceof SchemaStatement.DropTable drop) {
            return new Role.Grant(DROP, on.table(drop.name()));
        } else if (statement instanceof SchemaStatement.Truncate truncate) {
            return new Role.Grant(MODIFY, on.table(truncate.name()));
        } else if (statement instanceof SchemaStatement.CreateType create) {
            return new Role.Grant(CREATE, on.tablesBeside(create.name()));
        } else if (statement instanceof SchemaStatement.AlterType alter) {
            return new Role.Grant(ALTER, on.tablesBeside(alter.name()));
        } else if (statement instanceof SchemaStatement.DropType drop) {
            return new Role.Grant(DROP, on.tablesBeside(drop.name()));
        }
        Securable base = baseChangedBy(statement);
        return base == null ? null : new Role.Grant(ALTER, base);
    }

    /** Its indexes and views are part of a table. */
    private @Nullable Securable baseChangedBy(Statement statement) {
        if (statement instanceof SchemaStatement.CreateIndex create) {
            return on.table(create.table());
        } else if (statement instanceof SchemaStatement.DropIndex drop) {
            return on.tableOfIndex(drop.name());
        } else if (statement instanceof SchemaStatement.CreateView create) {
            return on.table(qualified(create.query().table(), create.name()));
        } else if (statement instanceof SchemaStatement.AlterView alter) {
            return on.table(alter.name());
        } else if (statement instanceof SchemaStatement.DropView drop) {
            return on.table(drop.name());
        }
        return statement instanceof SchemaStatement.Rebuild rebuild ? tableOf(rebuild.kind(), rebuild.name()) : null;
    }

    private Securable tableOf(Derived kind, Name name) {
        return kind == Derived.INDEX ? on.tableOfIndex(name) : on.table(name);
    }

    /** An index or view lives beside its table, so either name can give the keyspace. */
    private static Name qualified(Name table, @Nullable Name derived) {
        return table.keyspace() != null || derived == null ? table : new Name(derived.keyspace(), table.name());
    }
}
