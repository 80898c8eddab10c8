package io.manto.cluster.testing;

import com.google.common.net.HostAndPort;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Role;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;

/** Members for tests, which nothing calls. */
public final class Members {
    public static final long REPLACE_AFTER_MILLIS = 20_000;

    private Members() {}

    public static Member of(Random random, String name, Role role, int replicas) {
        return new Member(
                new UUID(random.nextLong(), random.nextLong()),
                name,
                new UUID(random.nextLong(), random.nextLong()),
                Set.of(role),
                Optional.of(HostAndPort.fromParts("127.0.0.1", 1)),
                Optional.empty(),
                new Member.Policy(replicas, REPLACE_AFTER_MILLIS));
    }
}
