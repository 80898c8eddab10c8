package io.manto.core.row;

import com.google.common.primitives.Shorts;
import io.manto.core.bytes.Bytes;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.UserType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Collections and user types that are not frozen are stored a cell to an element. This is how. */
public final class Elements {
    private Elements() {}

    /** The type whose order is that of the column's paths. */
    public static CqlType pathType(CqlType type) {
        if (type instanceof SetType set) {
            return set.element();
        }
        if (type instanceof MapType map) {
            return map.key();
        }
        return type instanceof ListType ? ScalarType.BIGINT : ScalarType.SMALLINT;
    }

    public static byte[] fieldPath(int field) {
        return Shorts.toByteArray((short) field);
    }

    /** The value that the live cells make, or null if there are none. */
    public static byte @Nullable [] assemble(CqlType type, List<Cell> cells) {
        List<Cell> live = cells.stream().filter(Cell::isLive).toList();
        if (live.isEmpty()) {
            return null;
        }
        if (type instanceof UserType userType) {
            List<byte @Nullable []> fields =
                    new ArrayList<>(Collections.nCopies(userType.fieldTypes().size(), null));
            for (Cell cell : live) {
                int field = Shorts.fromByteArray(Objects.requireNonNull(cell.path()));
                if (field < fields.size()) {
                    fields.set(field, cell.value());
                }
            }
            return Composites.packFields(fields);
        }
        List<byte[]> parts = new ArrayList<>();
        for (Cell cell : live) {
            if (!(type instanceof ListType)) {
                parts.add(Objects.requireNonNull(cell.path()));
            }
            if (!(type instanceof SetType)) {
                parts.add(Objects.requireNonNull(cell.value()));
            }
        }
        return type instanceof MapType ? Composites.packEntries(parts) : Composites.packElements(parts);
    }

    /** Gives the path and value of each cell of {@code value}, in order. A list's positions start at 0. */
    public static void split(CqlType type, byte[] value, BiConsumer<byte[], byte[]> cell) {
        if (type instanceof SetType) {
            Composites.unpackElements(value).forEach(element -> cell.accept(element, Bytes.EMPTY));
        } else if (type instanceof MapType) {
            List<byte[]> entries = Composites.unpackEntries(value);
            for (int i = 0; i < entries.size(); i += 2) {
                cell.accept(entries.get(i), entries.get(i + 1));
            }
        } else if (type instanceof ListType) {
            List<byte[]> elements = Composites.unpackElements(value);
            for (int i = 0; i < elements.size(); i++) {
                cell.accept(Values.ofLong(i), elements.get(i));
            }
        } else {
            List<byte @Nullable []> fields = Composites.unpackFields(value);
            for (int i = 0; i < fields.size(); i++) {
                byte[] field = fields.get(i);
                if (field != null) {
                    cell.accept(fieldPath(i), field);
                }
            }
        }
    }
}
