package io.manto.index;

import io.manto.delivery.DeliveryContext;
import io.manto.delivery.derive.DerivingService;

/**
 * Delivers the entries of global indexes, and builds and checks indexes of every kind. It does nothing until it is told
 * which shards to serve.
 */
public final class IndexService extends DerivingService {
    public IndexService(DeliveryContext context) {
        super(context, new Indexes(context.shards()));
    }
}
