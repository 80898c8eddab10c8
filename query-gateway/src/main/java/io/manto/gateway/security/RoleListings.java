package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.UNAUTHORIZED;
import static io.manto.core.type.ScalarType.BOOLEAN;
import static io.manto.core.type.ScalarType.TEXT;
import static java.util.Comparator.comparing;

import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Permission;
import io.manto.core.schema.Role;
import io.manto.core.schema.Securable;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.RoleStatement;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** LIST ROLES, USERS and PERMISSIONS, with Cassandra's columns. Without DESCRIBE, a role sees only itself and its own. */
record RoleListings(Authority caller, Securables on) {
    private static final List<ColumnSpec> ROLES = List.of(
            column("role", TEXT),
            column("super", BOOLEAN),
            column("login", BOOLEAN),
            column("options", new MapType(TEXT, TEXT, false)),
            column("datacenters", TEXT));
    private static final List<ColumnSpec> USERS =
            List.of(column("name", TEXT), column("super", BOOLEAN), column("datacenters", TEXT));
    private static final List<ColumnSpec> PERMISSIONS = List.of(
            column("role", TEXT), column("username", TEXT), column("resource", TEXT), column("permission", TEXT));
    private static final byte[] ALL_DATA_CENTERS = Values.ofText("ALL");

    /** Null unless the statement is a LIST. */
    @Nullable
    Result list(RoleStatement statement) {
        if (statement instanceof RoleStatement.ListRoles list) {
            return rows(ROLES, roles(list.of(), list.recursive()).map(RoleListings::roleRow));
        }
        if (statement instanceof RoleStatement.ListUsers) {
            return rows(USERS, roles(null, true).filter(Role::login).map(this::userRow));
        }
        if (statement instanceof RoleStatement.ListPermissions list) {
            Stream<Role> holders = roles(list.of(), true)
                    .filter(role ->
                            list.recursive() || list.of() == null || role.name().equals(list.of()));
            return rows(PERMISSIONS, holders.flatMap(role -> permissionRows(role, list)));
        }
        return null;
    }

    private Stream<Role> roles(@Nullable String of, boolean recursive) {
        boolean seesAll = caller.holds(Permission.DESCRIBE, Securable.ALL_ROLES);
        Stream<Role> roles;
        if (of == null && seesAll) {
            roles = on.schema().objects(Role.class).stream();
        } else {
            Role subject = of == null ? caller.role() : on.role(of);
            if (!seesAll && !caller.roles().contains(subject)) {
                throw UNAUTHORIZED.exception("You are not authorized to view the roles and permissions of %s", of);
            }
            roles = recursive
                    ? Authority.of(subject, on.schema()).roles().stream()
                    : Stream.concat(Stream.of(subject), Authority.grantedTo(subject, on.schema()).stream());
        }
        return roles.sorted(comparing(Role::name));
    }

    private static byte[][] roleRow(Role role) {
        return new byte[][] {
            Values.ofText(role.name()),
            Values.ofBoolean(role.superuser()),
            Values.ofBoolean(role.login()),
            Composites.packEntries(List.of()),
            ALL_DATA_CENTERS
        };
    }

    private byte[][] userRow(Role role) {
        boolean superuser = Authority.of(role, on.schema()).isSuperuser();
        return new byte[][] {Values.ofText(role.name()), Values.ofBoolean(superuser), ALL_DATA_CENTERS};
    }

    private Stream<byte[][]> permissionRows(Role role, RoleStatement.ListPermissions list) {
        Securable subject = list.resource() == null ? null : on.resolve(list.resource());
        byte[] name = Values.ofText(role.name());
        return role.grants().stream()
                .filter(grant -> on.exists(grant.on()))
                .filter(grant ->
                        list.permissions().isEmpty() || list.permissions().contains(grant.permission()))
                .filter(grant -> subject == null
                        || (list.recursive()
                                ? on.withParents(subject).contains(grant.on())
                                : subject.equals(grant.on())))
                .sorted(comparing((Role.Grant grant) -> on.describe(grant.on())).thenComparing(Role.Grant::permission))
                .map(grant -> new byte[][] {
                    name,
                    name,
                    Values.ofText(on.describe(grant.on())),
                    Values.ofText(grant.permission().name())
                });
    }

    private static Result rows(List<ColumnSpec> columns, Stream<byte[][]> rows) {
        return new Result.Rows(columns, rows.toList(), null);
    }

    private static ColumnSpec column(String name, CqlType type) {
        return new ColumnSpec("system_auth", "roles", name, type);
    }
}
