package io.manto.gateway.system;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of a {@link ComputedTable}, as Java values by column name. Names that the table lacks are left out. */
public final class Cells {
    private final Map<String, @Nullable Object> values = new HashMap<>();

    public static Cells inKeyspace(String keyspace) {
        return new Cells().with("keyspace_name", keyspace);
    }

    /** The value is a string, number, boolean, UUID, address or byte array, or a collection or map of them. */
    @CanIgnoreReturnValue
    public Cells with(String column, @Nullable Object value) {
        values.put(column, value);
        return this;
    }

    Row toRow(Table table) {
        return Row.of(table, column -> {
            Object value = values.get(column.name());
            return value == null ? null : encode(column.type(), value);
        });
    }

    static byte[] encode(CqlType type, Object value) {
        if (type instanceof MapType mapType) {
            List<byte[]> parts = new ArrayList<>();
            ((Map<?, ?>) value).forEach((key, entry) -> {
                parts.add(encode(mapType.key(), key));
                parts.add(encode(mapType.value(), entry));
            });
            return Composites.packCollection(type, parts);
        }
        if (value instanceof Collection<?> elements) {
            return Composites.packCollection(
                    type,
                    elements.stream()
                            .map(element -> encode(type.subtypes().get(0), element))
                            .toList());
        }
        if (value instanceof InetAddress address) {
            return Values.ofInet(address);
        }
        return value instanceof byte[] bytes ? bytes : ValueText.parse((ScalarType) type, value.toString());
    }
}
