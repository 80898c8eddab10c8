package io.manto.server.limits;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.GatewayGrpc;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One of the three interfaces, in the keyspace {@code ks}. */
interface Front {
    /** The message with which the statement is refused, if it is. Any failure that is not the client's is thrown. */
    Optional<String> refusal(String cql, List<String> texts) throws Exception;

    static Front cql(CqlSession session) {
        return (cql, texts) -> {
            try {
                session.execute(cql, texts.toArray());
                return Optional.empty();
            } catch (InvalidQueryException e) {
                return Optional.of(e.getMessage());
            }
        };
    }

    static Front grpc(Channel channel) {
        return (cql, texts) -> {
            ExecuteRequest.Builder request =
                    ExecuteRequest.newBuilder().setKeyspace("ks").setCql(cql);
            texts.forEach(text -> request.addValuesBuilder().setText(text));
            try {
                GatewayGrpc.newBlockingStub(channel).execute(request.build());
                return Optional.empty();
            } catch (StatusRuntimeException e) {
                if (Set.of(Status.Code.INVALID_ARGUMENT, Status.Code.RESOURCE_EXHAUSTED)
                        .contains(e.getStatus().getCode())) {
                    return Optional.of(e.getMessage());
                }
                throw e;
            }
        };
    }

    static Front rest(int port) {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        return (cql, texts) -> {
            byte[] body = new ObjectMapper().writeValueAsBytes(Map.of("keyspace", "ks", "cql", cql, "values", texts));
            HttpResponse<String> response = client.send(
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/v1/cql"))
                            .header("Content-Type", "application/json")
                            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            return switch (response.statusCode()) {
                case 200 -> Optional.empty();
                case 400, 413, 429 -> Optional.of(response.body());
                default -> throw new AssertionError(response.statusCode() + " " + response.body());
            };
        };
    }
}
