package io.manto.cluster.remote;

import io.manto.cluster.membership.Role;
import io.manto.cluster.placement.CarriedShards;
import io.manto.cluster.transport.Codec;
import io.manto.cluster.transport.Dispatcher;
import io.manto.cluster.transport.Method;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.DerivedService;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls of one role's {@link DeliveryService} or {@link DerivedService}, and how an instance serves them. */
public final class DeliveryMethods {
    record Target(int storageId, int footprint, long schemaVersion) {}

    private static final Codec<Target> TARGET = new Codec<>(
            (out, target) -> out.writeVarint(target.storageId())
                    .writeInt(target.footprint())
                    .writeVarint(target.schemaVersion()),
            in -> new Target(in.readVarint(), in.readInt(), in.readVarlong()));

    private static final Codec<DerivedService.Difference> DIFFERENCE = new Codec<>(
            (out, difference) -> out.writeEnum(difference.kind())
                    .writeString(difference.key())
                    .writeString(difference.detail()),
            in -> new DerivedService.Difference(
                    in.readEnum(DerivedService.Difference.Kind.class), in.readString(), in.readString()));

    final Method<Target, @Nullable Void> awaitDelivered;
    final Method<Integer, Long> lag;

    /** Its subject is a storage id, and its request a schema version. */
    final Method<Long, List<DerivedService.Difference>> check;

    public DeliveryMethods(Role role) {
        awaitDelivered = new Method<>(role + ".delivered", TARGET, Codec.NOTHING);
        lag = new Method<>(role + ".lag", Codec.INT, Codec.LONG);
        check = new Method<>(role + ".check", Codec.LONG, DIFFERENCE.list());
    }

    public void bind(Dispatcher to, DeliveryService service, CarriedShards carried) {
        to.bind(awaitDelivered, (shard, target) -> {
            carried.ensure(shard);
            return service.awaitDelivered(shard, target.storageId(), target.footprint(), target.schemaVersion());
        });
        to.bind(lag, (shard, storageId) -> {
            carried.ensure(shard);
            return service.lag(shard, storageId);
        });
        if (service instanceof DerivedService derived) {
            to.bind(check, derived::check);
        }
    }
}
