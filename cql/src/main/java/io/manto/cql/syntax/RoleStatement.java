package io.manto.cql.syntax;

import io.manto.core.schema.Permission;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement about roles or permissions. The USER forms are parsed into the ROLE forms that they abbreviate. */
public sealed interface RoleStatement extends Statement {
    record CreateRole(String name, boolean ifNotExists, RoleOptions options) implements RoleStatement {}

    record AlterRole(String name, boolean ifExists, RoleOptions options) implements RoleStatement {}

    record DropRole(String name, boolean ifExists) implements RoleStatement {}

    record GrantRole(String role, String grantee) implements RoleStatement {}

    record RevokeRole(String role, String grantee) implements RoleStatement {}

    /** No permissions means ALL. */
    record Grant(Set<Permission> permissions, Resource resource, String grantee) implements RoleStatement {}

    /** No permissions means ALL. */
    record Revoke(Set<Permission> permissions, Resource resource, String grantee) implements RoleStatement {}

    record ListRoles(@Nullable String of, boolean recursive) implements RoleStatement {}

    record ListUsers() implements RoleStatement {}

    /** No permissions means ALL. */
    record ListPermissions(
            Set<Permission> permissions,
            @Nullable Resource resource,
            @Nullable String of,
            boolean recursive) implements RoleStatement {}

    /** What was not written is null. */
    record RoleOptions(
            @Nullable String password,
            @Nullable String hashedPassword,
            @Nullable Boolean login,
            @Nullable Boolean superuser) {
        @Override
        public String toString() {
            return "RoleOptions[login=" + login + ", superuser=" + superuser + "]";
        }
    }

    /** What a permission applies to. */
    sealed interface Resource {
        record AllKeyspaces() implements Resource {}

        record OneKeyspace(String name) implements Resource {}

        record AllTables(String keyspace) implements Resource {}

        record OneTable(Name name) implements Resource {}

        record AllRoles() implements Resource {}

        record OneRole(String name) implements Resource {}
    }
}
