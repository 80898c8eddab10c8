package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.UNAUTHORIZED;

import io.manto.core.schema.Permission;
import io.manto.core.schema.Role;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Securable;
import io.manto.gateway.engine.Caller;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * What a role may do, at one version of the schema.
 *
 * @param roles the role itself, and all that have been granted to it, directly or not
 */
record Authority(Schema schema, Role role, Set<Role> roles) {
    /** It throws unless the caller logged in as a role that still can. */
    static Authority of(Caller caller, Schema schema) {
        Integer id = caller.roleId();
        if (id == null) {
            throw UNAUTHORIZED.exception(
                    "You have to be logged in and not anonymous to perform this request. Logins need a server that was started with --admin-password-file");
        }
        if (!(schema.object(id) instanceof Role role && role.login())) {
            throw UNAUTHORIZED.exception("The role of this connection has been dropped, or is not permitted to log in");
        }
        return of(role, schema);
    }

    static Authority of(Role role, Schema schema) {
        Set<Role> roles = new LinkedHashSet<>();
        Queue<Role> unvisited = new ArrayDeque<>(List.of(role));
        while (!unvisited.isEmpty()) {
            Role next = unvisited.remove();
            if (roles.add(next)) {
                unvisited.addAll(grantedTo(next, schema));
            }
        }
        return new Authority(schema, role, roles);
    }

    /** Directly. */
    static List<Role> grantedTo(Role member, Schema schema) {
        List<Role> granted = new ArrayList<>();
        for (int id : member.memberOf()) {
            if (schema.object(id) instanceof Role role) {
                granted.add(role);
            }
        }
        return granted;
    }

    static boolean hasSuperuserLogin(Schema schema) {
        return schema.objects(Role.class).stream()
                .anyMatch(role -> role.login()
                        && role.passwordHash() != null
                        && of(role, schema).isSuperuser());
    }

    boolean isSuperuser() {
        return roles.stream().anyMatch(Role::superuser);
    }

    boolean holds(Permission permission, Securable securable) {
        return isSuperuser()
                || new Securables(schema, null)
                        .withParents(securable).stream()
                                .map(covering -> new Role.Grant(permission, covering))
                                .anyMatch(grant -> roles.stream()
                                        .anyMatch(held -> held.grants().contains(grant)));
    }

    void require(Permission permission, Securable securable) {
        if (!holds(permission, securable)) {
            throw UNAUTHORIZED.exception(
                    "User %s has no %s permission on %s or any of its parents",
                    role.name(), permission, new Securables(schema, null).describe(securable));
        }
    }

    void requireSuperuser(String action) {
        if (!isSuperuser()) {
            throw UNAUTHORIZED.exception("Only superusers can %s", action);
        }
    }
}
