package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes collections, tuples and user types apart, and puts them together. Each is a run of parts with their lengths; a
 * collection starts with its count. The lists returned are the caller's to change.
 */
public final class Composites {
    private Composites() {}

    /** The elements of a list or set. */
    public static List<byte[]> unpackElements(byte[] collection) {
        List<byte[]> elements = new ArrayList<>();
        ByteReader in = new ByteReader(collection, Integer.BYTES);
        while (in.remaining() > 0) {
            byte[] element = readPart(in);
            if (element == null) {
                throw INVALID.exception("null is not supported inside collections");
            }
            elements.add(element);
        }
        return elements;
    }

    public static byte[] packElements(List<byte[]> elements) {
        return packCounted(elements.size(), elements);
    }

    /** A map as key, value, key, value. */
    public static List<byte[]> unpackEntries(byte[] map) {
        return unpackElements(map);
    }

    public static byte[] packEntries(List<byte[]> keysAndValues) {
        return packCounted(keysAndValues.size() / 2, keysAndValues);
    }

    /** The fields that a tuple or user type value holds, which may be fewer than its type has. */
    public static List<byte @Nullable []> unpackFields(byte[] value) {
        List<byte @Nullable []> fields = new ArrayList<>();
        ByteReader in = new ByteReader(value);
        while (in.remaining() > 0) {
            fields.add(readPart(in));
        }
        return fields;
    }

    /** The fields, with a null for each that the value leaves off, up to {@code count}. */
    public static List<byte @Nullable []> unpackFields(byte[] value, int count) {
        List<byte @Nullable []> fields = unpackFields(value);
        while (fields.size() < count) {
            fields.add(null);
        }
        return fields;
    }

    public static byte[] packFields(List<? extends byte @Nullable []> fields) {
        ByteWriter out = new ByteWriter();
        for (byte[] field : fields) {
            writePart(out, field);
        }
        return out.toArray();
    }

    /** One field of a tuple or user type value; null if the value leaves it off. */
    public static byte @Nullable [] field(byte[] value, int index) {
        return unpackFields(value, index + 1).get(index);
    }

    /** The value that a map has for a key, or null. */
    public static byte @Nullable [] mapValue(CqlType keyType, byte[] map, byte[] key) {
        List<byte[]> entries = unpackEntries(map);
        for (int i = 0; i < entries.size(); i += 2) {
            if (keyType.compare(entries.get(i), key) == 0) {
                return entries.get(i + 1);
            }
        }
        return null;
    }

    /** The set of these elements. Of equal ones, the first stays. */
    public static byte[] packSet(CqlType elementType, List<byte[]> elements) {
        SortedSet<byte[]> sorted = new TreeSet<>(elementType);
        sorted.addAll(elements);
        return packElements(new ArrayList<>(sorted));
    }

    /** The map of these entries. Of equal keys, the last one's value stays. */
    public static byte[] packMap(CqlType keyType, List<byte[]> keysAndValues) {
        SortedMap<byte[], byte[]> sorted = new TreeMap<>(keyType);
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            sorted.put(keysAndValues.get(i), keysAndValues.get(i + 1));
        }
        List<byte[]> entries = new ArrayList<>(keysAndValues.size());
        for (Map.Entry<byte[], byte[]> entry : sorted.entrySet()) {
            entries.add(entry.getKey());
            entries.add(entry.getValue());
        }
        return packEntries(entries);
    }

    /** A valid value with its sets and maps, at any depth, in order and free of duplicates. Clients send any order. */
    public static byte[] normalize(CqlType type, byte[] value) {
        if (type instanceof ScalarType) {
            return value;
        }
        List<CqlType> subtypes = type.subtypes();
        if (!type.isCollection()) {
            List<byte @Nullable []> fields = unpackFields(value);
            for (int i = 0; i < fields.size(); i++) {
                byte[] field = fields.get(i);
                fields.set(i, field == null ? null : normalize(subtypes.get(i), field));
            }
            return packFields(fields);
        }
        List<byte[]> parts = unpackElements(value);
        for (int i = 0; i < parts.size(); i++) {
            parts.set(i, normalize(subtypes.get(i % subtypes.size()), parts.get(i)));
        }
        return packCollection(type, parts);
    }

    /** The list, set or map of these parts, which may come in any order. */
    public static byte[] packCollection(CqlType type, List<byte[]> parts) {
        if (type instanceof MapType map) {
            return packMap(map.key(), parts);
        }
        return type instanceof SetType set ? packSet(set.element(), parts) : packElements(parts);
    }

    private static byte[] packCounted(int count, List<byte[]> parts) {
        ByteWriter out = new ByteWriter().writeInt(count);
        for (byte[] part : parts) {
            writePart(out, part);
        }
        return out.toArray();
    }

    private static byte @Nullable [] readPart(ByteReader in) {
        int length = in.remaining() < Integer.BYTES ? Integer.MAX_VALUE : in.readInt();
        if (length > in.remaining()) {
            throw INVALID.exception("Not enough bytes to read a collection element or field");
        }
        return length < 0 ? null : in.readRaw(length);
    }

    private static void writePart(ByteWriter out, byte @Nullable [] part) {
        if (part == null) {
            out.writeInt(-1);
        } else {
            out.writeInt(part.length).writeRaw(part);
        }
    }
}
