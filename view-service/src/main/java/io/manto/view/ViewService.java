package io.manto.view;

import io.manto.delivery.DeliveryContext;
import io.manto.delivery.derive.DerivingService;

/** Delivers, builds and checks materialized views. It does nothing until it is told which shards to serve. */
public final class ViewService extends DerivingService {
    public ViewService(DeliveryContext context) {
        super(context, new Views(context.shards()));
    }
}
