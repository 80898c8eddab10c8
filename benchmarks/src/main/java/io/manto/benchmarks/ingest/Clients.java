package io.manto.benchmarks.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import io.manto.api.v1.BulkGrpc;
import io.manto.api.v1.Row;
import io.manto.api.v1.WriteRequest;
import io.manto.api.v1.WriteResponse;
import io.manto.benchmarks.client.Endpoint;
import io.manto.benchmarks.client.GrpcConnection;
import io.manto.benchmarks.workload.Users;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Moves one table's rows as users' programs do. */
record Clients(Endpoint endpoint, Path launcher, String keyspace, String table) {
    private static final int ROWS_PER_MESSAGE = 1000;

    /** A record for each line. */
    void produce(String topic, Path file) throws IOException {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", "127.0.0.1:" + endpoint.kafkaPort(), "batch.size", 256 << 10);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
                Stream<String> lines = Files.lines(file)) {
            lines.forEach(line -> send(producer, new ProducerRecord<>(topic, line)));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The rows are counted afterwards.
    private static void send(KafkaProducer<String, String> producer, ProducerRecord<String, String> record) {
        producer.send(record);
    }

    /** The time includes the start of the command's JVM. */
    void manto(String command, Path file) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        launcher.toString(), command, keyspace + '.' + table, file.toString(), "--url", url())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(output);
        }
    }

    void post(String contentType, Path file) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(url() + "/v1/tables/" + keyspace + '/' + table + "/rows"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofFile(file))
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
    }

    void stream(Users users) throws IOException, InterruptedException {
        ManagedChannel channel = Grpc.newChannelBuilderForAddress(
                        "127.0.0.1", endpoint.httpPort(), InsecureChannelCredentials.create())
                .build();
        try {
            BlockingClientCall<WriteRequest, WriteResponse> call =
                    BulkGrpc.newBlockingV2Stub(channel).write();
            FutureTask<Long> totals = new FutureTask<>(() -> readToEnd(call));
            new Thread(totals, "totals").start();
            call.write(WriteRequest.newBuilder()
                    .setKeyspace(keyspace)
                    .setTable(table)
                    .addAllColumns(Dataset.COLUMNS)
                    .build());
            for (long first = 0; first < users.rows(); first += ROWS_PER_MESSAGE) {
                call.write(message(users, first));
            }
            call.halfClose();
            if (totals.get() != users.rows()) {
                throw new IOException("The server wrote " + totals.get() + " rows");
            }
        } catch (StatusException | ExecutionException e) {
            throw new IOException(e);
        } finally {
            channel.shutdown();
        }
    }

    private static long readToEnd(BlockingClientCall<?, WriteResponse> call)
            throws InterruptedException, StatusException {
        long written = 0;
        while (call.hasNext()) {
            written = call.read().getWritten();
        }
        return written;
    }

    private static WriteRequest message(Users users, long firstId) {
        WriteRequest.Builder message = WriteRequest.newBuilder();
        for (long id = firstId; id < Math.min(users.rows(), firstId + ROWS_PER_MESSAGE); id++) {
            Row.Builder row = message.addRowsBuilder();
            for (Object value : users.row(id)) {
                row.addValues(GrpcConnection.value(value));
            }
        }
        return message.build();
    }

    private String url() {
        return "http://127.0.0.1:" + endpoint.httpPort();
    }
}
