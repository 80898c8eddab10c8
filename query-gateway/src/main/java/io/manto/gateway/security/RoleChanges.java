package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.SYNTAX;
import static io.manto.core.error.ErrorCode.UNAUTHORIZED;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.manto.core.schema.Permission;
import io.manto.core.schema.Role;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Securable;
import io.manto.cql.syntax.RoleStatement;
import io.manto.cql.syntax.RoleStatement.Resource;
import io.manto.cql.syntax.RoleStatement.RoleOptions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement on roles makes of the schema, if its caller may run it. */
record RoleChanges(Authority caller, Securables on) {
    private static final int NAME_CHARACTERS = 256;

    /** {@code hash} is that of the statement's password, if it has one. */
    Schema apply(RoleStatement statement, @Nullable String hash) {
        Schema changed = change(statement, hash);
        if (!Authority.hasSuperuserLogin(changed)) {
            throw INVALID.exception("This would leave no superuser who can log in");
        }
        return changed;
    }

    /** As in Cassandra, whoever creates something gets every permission on it. */
    Role withAllPermissions(Securable created) {
        Role creator = withoutDeadGrants(caller.role());
        return creator.withGrants(Sets.union(creator.grants(), grants(Securables.applicableTo(created), created)));
    }

    private Schema change(RoleStatement statement, @Nullable String hash) {
        if (statement instanceof RoleStatement.CreateRole create) {
            return create(create, hash);
        } else if (statement instanceof RoleStatement.AlterRole alter) {
            return alter(alter, hash);
        } else if (statement instanceof RoleStatement.DropRole drop) {
            return drop(drop);
        } else if (statement instanceof RoleStatement.GrantRole grant) {
            return addMember(grantable(grant.role()), on.role(grant.grantee()));
        } else if (statement instanceof RoleStatement.RevokeRole revoke) {
            return removeMember(grantable(revoke.role()), on.role(revoke.grantee()));
        } else if (statement instanceof RoleStatement.Grant grant) {
            Set<Role.Grant> added = grantable(grant.permissions(), grant.resource());
            Role grantee = on.role(grant.grantee());
            return replace(grantee.withGrants(Sets.union(grantee.grants(), added)));
        }
        RoleStatement.Revoke revoke = (RoleStatement.Revoke) statement;
        Set<Role.Grant> removed = grantable(revoke.permissions(), revoke.resource());
        Role grantee = on.role(revoke.grantee());
        return replace(grantee.withGrants(Sets.difference(grantee.grants(), removed)));
    }

    private Schema create(RoleStatement.CreateRole statement, @Nullable String hash) {
        caller.require(Permission.CREATE, Securable.ALL_ROLES);
        boolean superuser = requireNonNullElse(statement.options().superuser(), false);
        if (superuser) {
            caller.requireSuperuser("create a role with superuser status");
        }
        String name = statement.name();
        if (name.isEmpty() || name.length() > NAME_CHARACTERS || name.contains(":")) {
            throw INVALID.exception(
                    "A role's name has 1 to %d characters and, for HTTP's sake, no colon", NAME_CHARACTERS);
        }
        if (on.schema().findRole(name) != null) {
            if (statement.ifNotExists()) {
                return on.schema();
            }
            throw INVALID.exception("%s already exists", name);
        }
        Schema.Editor editor = on.schema().edit();
        boolean login = requireNonNullElse(statement.options().login(), false);
        Role created = new Role(editor.newId(), name, hash, login, superuser, Set.of(), Set.of());
        return editor.put(created)
                .put(withAllPermissions(Securables.of(created)))
                .build();
    }

    private Schema alter(RoleStatement.AlterRole statement, @Nullable String hash) {
        RoleOptions options = statement.options();
        if (hash == null && options.login() == null && options.superuser() == null) {
            throw INVALID.exception("ALTER [ROLE|USER] can't be empty");
        }
        if (statement.ifExists() && on.schema().findRole(statement.name()) == null) {
            return on.schema();
        }
        Role role = on.role(statement.name());
        if (options.superuser() != null) {
            caller.requireSuperuser("alter superuser status");
            if (caller.roles().contains(role)) {
                throw UNAUTHORIZED.exception(
                        "You aren't allowed to alter your own superuser status or that of a role granted to you");
            }
        }
        if (!role.equals(caller.role()) || options.login() != null) {
            requireOver(role, Permission.ALTER);
        }
        return replace(new Role(
                role.id(),
                role.name(),
                hash == null ? role.passwordHash() : hash,
                requireNonNullElse(options.login(), role.login()),
                requireNonNullElse(options.superuser(), role.superuser()),
                role.memberOf(),
                role.grants()));
    }

    private Schema drop(RoleStatement.DropRole statement) {
        if (statement.ifExists() && on.schema().findRole(statement.name()) == null) {
            return on.schema();
        }
        Role role = on.role(statement.name());
        requireOver(role, Permission.DROP);
        if (role.equals(caller.role())) {
            throw INVALID.exception("Cannot DROP primary role for current login");
        }
        return on.schema().edit().remove(role).build();
    }

    private Schema addMember(Role granted, Role member) {
        if (Authority.of(granted, on.schema()).roles().contains(member)) {
            throw INVALID.exception("%s is a member of %s", granted.name(), member.name());
        }
        if (member.memberOf().contains(granted.id())) {
            throw INVALID.exception("%s is a member of %s", member.name(), granted.name());
        }
        return replace(member.withMemberOf(Sets.union(member.memberOf(), Set.of(granted.id()))));
    }

    private Schema removeMember(Role granted, Role member) {
        if (!member.memberOf().contains(granted.id())) {
            throw INVALID.exception("%s is not a member of %s", member.name(), granted.name());
        }
        return replace(member.withMemberOf(Sets.difference(member.memberOf(), Set.of(granted.id()))));
    }

    private Role grantable(String name) {
        Role role = on.role(name);
        requireOver(role, Permission.AUTHORIZE);
        return role;
    }

    /** Nobody can hand on, or take away, a permission that they lack. */
    private Set<Role.Grant> grantable(Set<Permission> named, Resource resource) {
        Securable securable = on.resolve(resource);
        Set<Permission> applicable = Securables.applicableTo(securable);
        if (!applicable.containsAll(named)) {
            throw SYNTAX.exception(
                    "Resource %s does not support the requested permissions %s",
                    on.describe(securable), Sets.difference(named, applicable));
        }
        Set<Permission> permissions = named.isEmpty() ? applicable : named;
        caller.require(Permission.AUTHORIZE, securable);
        permissions.forEach(permission -> caller.require(permission, securable));
        return grants(permissions, securable);
    }

    /** Power over a superuser's role would be a way to become one. */
    private void requireOver(Role role, Permission permission) {
        caller.require(permission, Securables.of(role));
        if (Authority.of(role, on.schema()).isSuperuser()) {
            caller.requireSuperuser("alter, drop, grant or revoke a role with superuser status");
        }
    }

    private Schema replace(Role role) {
        return on.schema().edit().put(withoutDeadGrants(role)).build();
    }

    /** A grant on something that has been dropped has no effect, and is forgotten when its role next changes. */
    private Role withoutDeadGrants(Role role) {
        return role.withGrants(Sets.filter(role.grants(), grant -> on.exists(grant.on())));
    }

    private static Set<Role.Grant> grants(Set<Permission> permissions, Securable securable) {
        return permissions.stream()
                .map(permission -> new Role.Grant(permission, securable))
                .collect(ImmutableSet.toImmutableSet());
    }
}
