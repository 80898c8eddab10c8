package io.manto.core.schema;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Someone who logs in, or a set of rights that other roles share.
 *
 * @param memberOf the ids of the roles that have been granted to this one
 */
public record Role(
        int id,
        String name,
        @Nullable String passwordHash,
        boolean login,
        boolean superuser,
        Set<Integer> memberOf,
        Set<Grant> grants)
        implements SchemaObject {
    public Role {
        memberOf = ImmutableSet.copyOf(memberOf);
        grants = ImmutableSet.copyOf(grants);
    }

    public Role withMemberOf(Set<Integer> roleIds) {
        return new Role(id, name, passwordHash, login, superuser, roleIds, grants);
    }

    public Role withGrants(Set<Grant> newGrants) {
        return new Role(id, name, passwordHash, login, superuser, memberOf, newGrants);
    }

    /** Leaves out the hash. */
    @Override
    public String toString() {
        return name;
    }

    public record Grant(Permission permission, Securable on) {}
}
