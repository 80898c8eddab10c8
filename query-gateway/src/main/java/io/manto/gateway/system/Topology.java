package io.manto.gateway.system;

import io.manto.core.service.NodeStatus;
import io.manto.core.service.ReplicaStatus;
import io.manto.core.type.Values;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The gateways, which are the nodes that drivers are told of. Any of them answers for any token. */
public interface Topology {
    Gateway local();

    /** The other live gateways. */
    List<Gateway> peers();

    /** Tells of the {@link #peers} from time to time, and whenever they have changed. */
    default void subscribe(Consumer<List<Gateway>> listener) {}

    /** Every process, whatever its roles. */
    default List<NodeStatus> nodes() {
        return List.of();
    }

    default List<ReplicaStatus> replicas() {
        return List.of();
    }

    default Stream<Gateway> all() {
        return Stream.concat(Stream.of(local()), peers().stream());
    }

    /** A process that has no peers. */
    static Topology alone(InetSocketAddress address) {
        Gateway only = Gateway.at(address);
        return new Topology() {
            @Override
            public Gateway local() {
                return only;
            }

            @Override
            public List<Gateway> peers() {
                return List.of();
            }
        };
    }

    /** The address is where drivers reach its native protocol. */
    record Gateway(UUID hostId, InetSocketAddress address) {
        private static final int TOKEN_BITS = 4;

        /** Its id follows from its address, and so outlives a restart. */
        public static Gateway at(InetSocketAddress address) {
            String place = address.getAddress().getHostAddress() + ":" + address.getPort();
            return new Gateway(UUID.nameUUIDFromBytes(Values.ofText(place)), address);
        }

        /** Evenly spaced from a point of its own, so that token-aware drivers spread their requests. */
        List<String> tokens() {
            long first = hostId.getMostSignificantBits();
            return IntStream.range(0, 1 << TOKEN_BITS)
                    .mapToObj(step -> Long.toString(first + ((long) step << (Long.SIZE - TOKEN_BITS))))
                    .toList();
        }
    }
}
