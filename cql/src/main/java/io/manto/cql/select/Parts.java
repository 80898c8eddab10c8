package io.manto.cql.select;

import io.manto.core.error.ErrorCode;
import io.manto.core.row.Cell;
import io.manto.core.row.Elements;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.UserType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Selectors of part of a value: a field, an element, or a slice of a set or map. */
final class Parts {
    private Parts() {}

    /** The paths from {@code from} to {@code to}, both included, of a set or map. A missing end is open. */
    record Bounds(
            CqlType pathType,
            @Nullable Selector from,
            @Nullable Selector to) {
        static Bounds ofField(int index) {
            Selector path = new Selector(ScalarType.SMALLINT, input -> Elements.fieldPath(index));
            return new Bounds(path.type(), path, path);
        }

        Predicate<byte[]> bind(Selector.Input input) {
            byte[] low = end(from, input);
            byte[] high = end(to, input);
            return path -> (low == null || pathType.compare(low, path) <= 0)
                    && (high == null || pathType.compare(path, high) <= 0);
        }

        private static byte @Nullable [] end(@Nullable Selector end, Selector.Input input) {
            byte[] value = end == null ? null : end.evaluate(input);
            if (end != null && value == null) {
                throw ErrorCode.INVALID.exception("Invalid null value for element or slice selection");
            }
            return value;
        }
    }

    static int fieldIndex(CqlType type, String valueName, String field) {
        if (!(type instanceof UserType userType)) {
            throw ErrorCode.INVALID.exception(
                    "Invalid field selection: %s of type %s is not a user type", valueName, type.toCql());
        }
        int index = userType.fieldNames().indexOf(field);
        if (index < 0) {
            throw ErrorCode.INVALID.exception("%s of type %s has no field %s", valueName, type.toCql(), field);
        }
        return index;
    }

    static Selector field(Selector whole, int index) {
        return new Selector(((UserType) whole.type()).fieldTypes().get(index), input -> {
            byte[] value = whole.evaluate(input);
            return value == null ? null : Composites.field(value, index);
        });
    }

    /** The type of a set's elements or a map's keys. {@code what} is "Element" or "Slice". */
    static CqlType pathType(CqlType type, String valueName, String what) {
        if (type instanceof ListType) {
            throw ErrorCode.INVALID.exception(
                    "%s selection is only allowed on sets and maps, but %s is a list", what, valueName);
        }
        if (!(type instanceof SetType || type instanceof MapType)) {
            throw ErrorCode.INVALID.exception(
                    "Invalid %s selection: %s is of type %s is not a collection",
                    what.toLowerCase(Locale.ROOT), valueName, type.toCql());
        }
        return Elements.pathType(type);
    }

    static Selector element(Selector whole, Bounds key) {
        CqlType type = whole.type() instanceof MapType map ? map.value() : key.pathType();
        return new Selector(type, input -> {
            List<Cell> found = within(whole, key, input);
            if (found.isEmpty()) {
                return null;
            }
            return whole.type() instanceof MapType
                    ? found.get(0).value()
                    : found.get(0).path();
        });
    }

    /** A slice with nothing in it is null, except of a frozen value, which tells empty from null. */
    static Selector slice(Selector whole, Bounds bounds) {
        return new Selector(whole.type(), input -> {
            byte[] slice = Elements.assemble(whole.type(), within(whole, bounds, input));
            boolean empty = slice == null && !whole.type().isMultiCell() && whole.evaluate(input) != null;
            return empty ? Composites.packElements(List.of()) : slice;
        });
    }

    private static List<Cell> within(Selector whole, Bounds bounds, Selector.Input input) {
        Predicate<byte[]> wanted = bounds.bind(input);
        List<Cell> found = new ArrayList<>();
        byte[] value = whole.evaluate(input);
        if (value != null) {
            Elements.split(whole.type(), value, (path, element) -> {
                if (wanted.test(path)) {
                    found.add(new Cell(0, path, element, 0, 0, Cell.NEVER));
                }
            });
        }
        return found;
    }
}
