package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bytes.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order and validity of collections, tuples and user types. A collection's parts take its subtypes in turn. */
final class CompositeRules {
    private CompositeRules() {}

    static String frozenIf(boolean frozen, String type) {
        return frozen ? "frozen<" + type + ">" : type;
    }

    static int compareCollections(List<CqlType> types, byte[] left, byte[] right) {
        if (left.length == 0 || right.length == 0) {
            return Integer.compare(left.length, right.length);
        }
        List<byte[]> lefts = Composites.unpackElements(left);
        List<byte[]> rights = Composites.unpackElements(right);
        for (int i = 0; i < lefts.size() && i < rights.size(); i++) {
            int order = types.get(i % types.size()).compare(lefts.get(i), rights.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(lefts.size(), rights.size());
    }

    /** A field that is left off equals null, and null sorts first. */
    static int compareFields(List<CqlType> types, byte[] left, byte[] right) {
        if (left.length == 0 || right.length == 0) {
            return Integer.compare(left.length, right.length);
        }
        List<byte @Nullable []> lefts = Composites.unpackFields(left, types.size());
        List<byte @Nullable []> rights = Composites.unpackFields(right, types.size());
        for (int i = 0; i < types.size(); i++) {
            byte[] leftField = lefts.get(i);
            byte[] rightField = rights.get(i);
            int order = leftField == null || rightField == null
                    ? Boolean.compare(leftField != null, rightField != null)
                    : types.get(i).compare(leftField, rightField);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    static void validateCollection(String kind, List<CqlType> types, byte[] value) {
        if (value.length < Integer.BYTES) {
            throw INVALID.exception("Not enough bytes to read a %s", kind);
        }
        long expected = (long) Bytes.intAt(value, 0) * types.size();
        List<byte[]> parts = Composites.unpackElements(value);
        if (parts.size() < expected) {
            throw INVALID.exception("Not enough bytes to read a %s", kind);
        }
        if (parts.size() > expected) {
            throw INVALID.exception("Unexpected extraneous bytes after %s value", kind);
        }
        for (int i = 0; i < parts.size(); i++) {
            types.get(i % types.size()).validate(parts.get(i));
        }
    }

    static void validateFields(String kind, List<CqlType> types, byte[] value) {
        List<byte @Nullable []> fields = Composites.unpackFields(value);
        if (fields.size() > types.size()) {
            throw INVALID.exception(
                    "Invalid remaining data after end of %s value: expected %d fields but got %d",
                    kind, types.size(), fields.size());
        }
        for (int i = 0; i < fields.size(); i++) {
            byte[] field = fields.get(i);
            if (field != null) {
                types.get(i).validate(field);
            }
        }
    }
}
