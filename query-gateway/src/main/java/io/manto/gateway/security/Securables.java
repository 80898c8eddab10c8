package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.schema.Permission.ALTER;
import static io.manto.core.schema.Permission.AUTHORIZE;
import static io.manto.core.schema.Permission.CREATE;
import static io.manto.core.schema.Permission.DESCRIBE;
import static io.manto.core.schema.Permission.DROP;
import static io.manto.core.schema.Permission.MODIFY;
import static io.manto.core.schema.Permission.SELECT;

import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Permission;
import io.manto.core.schema.Role;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaObject;
import io.manto.core.schema.Securable;
import io.manto.core.schema.Securable.Kind;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.RoleStatement.Resource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tree of things that permissions are held on. A name that the schema lacks stands for its nearest parent, which
 * covers whatever takes that name later.
 *
 * @param sessionKeyspace of unqualified names
 */
record Securables(Schema schema, @Nullable String sessionKeyspace) {
    static Securable of(Role role) {
        return new Securable(Kind.ROLE, role.id());
    }

    /** A view has no permissions of its own, so it can show nothing that its table would not. */
    static Securable of(Table table) {
        ViewDefinition view = table.view();
        return new Securable(Kind.TABLE, view == null ? table.id() : view.baseTableId());
    }

    static Set<Permission> applicableTo(Securable securable) {
        return switch (securable.kind()) {
            case ALL_KEYSPACES, KEYSPACE, TABLES_OF_KEYSPACE ->
                EnumSet.of(CREATE, ALTER, DROP, SELECT, MODIFY, AUTHORIZE);
            case TABLE -> EnumSet.of(ALTER, DROP, SELECT, MODIFY, AUTHORIZE);
            case ALL_ROLES -> EnumSet.of(CREATE, ALTER, DROP, AUTHORIZE, DESCRIBE);
            case ROLE -> EnumSet.of(ALTER, DROP, AUTHORIZE);
        };
    }

    Securable keyspace(String name) {
        return inKeyspace(Kind.KEYSPACE, name);
    }

    Securable tablesBeside(Name name) {
        return inKeyspace(Kind.TABLES_OF_KEYSPACE, name.keyspaceOr(sessionKeyspace));
    }

    Securable table(Name name) {
        Table table = schema.findTable(name.keyspaceOr(sessionKeyspace), name.name());
        return table == null ? tablesBeside(name) : of(table);
    }

    Securable tableOfIndex(Name name) {
        Table table = schema.findTableOfIndex(name.keyspaceOr(sessionKeyspace), name.name());
        return table == null ? tablesBeside(name) : of(table);
    }

    /** What GRANT, REVOKE or LIST names, which must exist. */
    Securable resolve(Resource resource) {
        if (resource instanceof Resource.OneKeyspace one) {
            return existing(Kind.KEYSPACE, keyspace(one.name()), "keyspace " + one.name());
        }
        if (resource instanceof Resource.AllTables all) {
            return existing(
                    Kind.TABLES_OF_KEYSPACE,
                    inKeyspace(Kind.TABLES_OF_KEYSPACE, all.keyspace()),
                    "keyspace " + all.keyspace());
        }
        if (resource instanceof Resource.OneTable one) {
            Table table = schema.findTable(
                    one.name().keyspaceOr(sessionKeyspace), one.name().name());
            if (table != null && table.isView()) {
                throw INVALID.exception(
                        "%s is a view, which has the permissions of %s", one.name(), describe(of(table)));
            }
            return existing(Kind.TABLE, table(one.name()), "table " + one.name());
        }
        if (resource instanceof Resource.OneRole one) {
            return of(role(one.name()));
        }
        return resource instanceof Resource.AllRoles ? Securable.ALL_ROLES : Securable.ALL_KEYSPACES;
    }

    Role role(String name) {
        Role role = schema.findRole(name);
        if (role == null) {
            throw INVALID.exception("%s doesn't exist", name);
        }
        return role;
    }

    boolean exists(Securable securable) {
        return securable.id() == 0 || schema.object(securable.id()) != null;
    }

    /** It, and each one above it. A permission on any of them covers it. */
    List<Securable> withParents(Securable securable) {
        List<Securable> chain = new ArrayList<>();
        for (Securable link = securable; link != null; link = parent(link)) {
            chain.add(link);
        }
        return chain;
    }

    /** In Cassandra's words. */
    String describe(Securable securable) {
        SchemaObject object = schema.object(securable.id());
        if (object instanceof Keyspace keyspace) {
            return (securable.kind() == Kind.KEYSPACE ? "<keyspace " : "<all tables in ") + keyspace.name() + ">";
        }
        if (object instanceof Table table) {
            return "<table " + table.keyspace() + "." + table.name() + ">";
        }
        if (object instanceof Role role) {
            return "<role " + role.name() + ">";
        }
        return securable.kind() == Kind.ALL_ROLES ? "<all roles>" : "<all keyspaces>";
    }

    private @Nullable Securable parent(Securable child) {
        return switch (child.kind()) {
            case ALL_KEYSPACES, ALL_ROLES -> null;
            case KEYSPACE -> Securable.ALL_KEYSPACES;
            case TABLES_OF_KEYSPACE -> new Securable(Kind.KEYSPACE, child.id());
            case TABLE ->
                inKeyspace(
                        Kind.TABLES_OF_KEYSPACE,
                        Objects.requireNonNull(schema.findTable(child.id())).keyspace());
            case ROLE -> Securable.ALL_ROLES;
        };
    }

    private Securable inKeyspace(Kind kind, String name) {
        Keyspace keyspace = schema.findKeyspace(name);
        return keyspace == null ? Securable.ALL_KEYSPACES : new Securable(kind, keyspace.id());
    }

    private static Securable existing(Kind kind, Securable found, String name) {
        if (found.kind() != kind) {
            throw INVALID.exception("Resource <%s> doesn't exist", name);
        }
        return found;
    }
}
