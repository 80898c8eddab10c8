package io.manto.server.status;

import io.grpc.StatusRuntimeException;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.Row;
import io.manto.api.v1.Value;
import io.manto.core.error.Limits;
import io.manto.server.client.Client;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Reads all the pages of a system table, as text by column name. Null is empty. */
final class Rows {
    /** Longer than the server takes to give its own reason. */
    private static final long TIMEOUT_MILLIS = 2 * Limits.REQUEST_TIMEOUT_MILLIS;

    private Rows() {}

    static List<Map<String, String>> read(Client client, Section section) {
        List<Map<String, String>> rows = new ArrayList<>();
        ExecuteRequest.Builder request = ExecuteRequest.newBuilder().setCql(section.query());
        do {
            ExecuteResponse page = execute(client, request.build());
            page.getRowsList().forEach(row -> rows.add(toText(section.columns(), row)));
            request.setPagingState(page.getPagingState());
        } while (!request.getPagingState().isEmpty());
        return rows;
    }

    private static ExecuteResponse execute(Client client, ExecuteRequest request) {
        try {
            return client.gateway()
                    .withDeadlineAfter(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .execute(request);
        } catch (StatusRuntimeException e) {
            throw client.explain(e);
        }
    }

    private static Map<String, String> toText(List<String> columns, Row row) {
        Map<String, String> cells = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            cells.put(columns.get(column), toText(row.getValues(column)));
        }
        return cells;
    }

    private static String toText(Value value) {
        return switch (value.getKindCase()) {
            case INTEGER -> Long.toString(value.getInteger());
            case LIST ->
                value.getList().getValuesList().stream().map(Rows::toText).collect(Collectors.joining(","));
            default -> value.getText();
        };
    }
}
