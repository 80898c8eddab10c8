package io.manto.server.demo;

import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The orders of a made-up shop, the same on every run. */
final class Orders {
    static final int COUNT = 100_000;
    static final int PER_CUSTOMER = 10;
    static final String TABLE = """
            CREATE TABLE orders (
                customer int, id int, city text, status text, total decimal, tracking text,
                PRIMARY KEY (customer, id))""";
    static final String INSERT =
            "INSERT INTO orders (customer, id, city, status, total, tracking) VALUES (?, ?, ?, ?, ?, ?)";

    private static final List<String> CITIES =
            List.of("Accra", "Bogota", "Hanoi", "Lisbon", "Montreal", "Nairobi", "Osaka", "Oslo", "Perth", "Pune");

    private Orders() {}

    /** The values of {@link #INSERT} for the order with this number. A customer's last three are still packed. */
    static List<byte @Nullable []> values(int number) {
        SplittableRandom random = new SplittableRandom(number);
        int id = number % PER_CUSTOMER + 1;
        return List.of(
                Values.ofInt(number / PER_CUSTOMER),
                Values.ofInt(id),
                Values.ofText(CITIES.get(random.nextInt(CITIES.size()))),
                Values.ofText(id > PER_CUSTOMER - 3 ? "packed" : "shipped"),
                Values.ofDecimal(BigDecimal.valueOf(random.nextInt(500, 100_000), 2)),
                Values.ofText(tracking(number)));
    }

    /** Multiplying by an odd number scatters the codes and keeps them distinct. */
    static String tracking(int number) {
        return String.format(Locale.ROOT, "TR-%08X", number * 0x9E3779B1);
    }
}
