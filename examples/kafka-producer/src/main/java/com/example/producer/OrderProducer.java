package com.example.producer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Each record's key is its order's id, so Kafka keeps an order's changes in sequence. */
public final class OrderProducer {
    private static final String TOPIC = "orders";
    private static final ObjectMapper JSON = new ObjectMapper();

    private OrderProducer() {}

    public static void main(String[] arguments) throws Exception {
        String brokers = arguments.length > 0 ? arguments[0] : "127.0.0.1:9092";
        List<ProducerRecord<String, String>> records = List.of(
                place(1, "ada", new BigDecimal("19.90")),
                place(2, "ada", new BigDecimal("5.00")),
                place(3, "grace", new BigDecimal("120.00")),
                ship(1),
                cancel(2));
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", brokers), new StringSerializer(), new StringSerializer())) {
            for (Future<?> receipt : records.stream().map(producer::send).toList()) {
                receipt.get();
            }
        }
        System.out.println("Sent " + records.size() + " records to " + TOPIC);
    }

    private static ProducerRecord<String, String> place(long id, String customer, BigDecimal total)
            throws JsonProcessingException {
        return write(id, Map.of("id", id, "customer", customer, "status", "placed", "total", total));
    }

    /** The columns that a value leaves out keep what they hold. */
    private static ProducerRecord<String, String> ship(long id) throws JsonProcessingException {
        return write(id, Map.of("id", id, "status", "shipped"));
    }

    /** A null value deletes the row that the key names. */
    private static ProducerRecord<String, String> cancel(long id) {
        return new ProducerRecord<>(TOPIC, Long.toString(id), null);
    }

    private static ProducerRecord<String, String> write(long id, Map<String, Object> columns)
            throws JsonProcessingException {
        return new ProducerRecord<>(TOPIC, Long.toString(id), JSON.writeValueAsString(columns));
    }
}
