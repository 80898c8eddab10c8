package com.example.service;

import io.manto.api.v1.Row;
import io.manto.api.v1.Value;
import java.math.BigDecimal;
import java.util.List;

/** A row of {@code shop.orders}. */
public record Order(long id, String customer, String status, BigDecimal total) {
    static final String COLUMNS = "id, customer, status, total";

    /** A value that has no kind is a null. */
    static Order of(Row row) {
        Value total = row.getValues(3);
        return new Order(
                row.getValues(0).getInteger(),
                row.getValues(1).getText(),
                row.getValues(2).getText(),
                total.hasDecimal() ? new BigDecimal(total.getDecimal()) : null);
    }

    List<Value> values() {
        return List.of(
                Value.newBuilder().setInteger(id).build(),
                Value.newBuilder().setText(customer).build(),
                Value.newBuilder().setText(status).build(),
                Value.newBuilder().setDecimal(total.toString()).build());
    }
}
