package com.example.service;

import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.GatewayGrpc.GatewayBlockingStub;
import io.manto.api.v1.Value;
import io.quarkus.grpc.GrpcClient;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.List;

/** Values travel as bind values, never as part of the CQL. Manto caches the statements, so nothing is prepared here. */
@Path("/orders")
public class OrderResource {
    @GrpcClient("manto")
    GatewayBlockingStub manto;

    @POST
    public void place(Order order) {
        if (order == null || order.customer() == null || order.status() == null || order.total() == null) {
            throw new BadRequestException("An order needs a customer, a status and a total");
        }
        manto.execute(ExecuteRequest.newBuilder()
                .setCql("INSERT INTO shop.orders (" + Order.COLUMNS + ") VALUES (?, ?, ?, ?)")
                .addAllValues(order.values())
                .build());
    }

    @GET
    public List<Order> ofCustomer(@QueryParam("customer") @DefaultValue("") String customer) {
        ExecuteRequest query = ExecuteRequest.newBuilder()
                .setCql("SELECT " + Order.COLUMNS + " FROM shop.orders WHERE customer = ?")
                .addValues(Value.newBuilder().setText(customer))
                .build();
        List<Order> orders = new ArrayList<>();
        manto.query(query).forEachRemaining(page -> page.getRowsList().forEach(row -> orders.add(Order.of(row))));
        return orders;
    }
}
