package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.INT;
import static io.manto.core.type.ScalarType.TEXT;

import io.manto.core.bytes.Bytes;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Uuids;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code mask_} functions, which hide all or part of a value. */
final class MaskFunctions {
    private MaskFunctions() {}

    static Map<String, Function<Call, ScalarFunction>> all() {
        return Map.of(
                "mask_null", call -> constant(call, type -> null),
                "mask_default", call -> constant(call, MaskFunctions::placeholder),
                "mask_replace", MaskFunctions::replace,
                "mask_inner", call -> partial(call, true),
                "mask_outer", call -> partial(call, false),
                "mask_hash", MaskFunctions::hash);
    }

    private static ScalarFunction constant(Call call, Function<CqlType, byte @Nullable []> valueOf) {
        call.checkCount(1, 1);
        CqlType type = call.subjectTypeOr(call.expected());
        byte[] value = valueOf.apply(type);
        return new ScalarFunction(call.name(), List.of(type), type, true, (arguments, environment) -> value);
    }

    private static byte[] placeholder(CqlType type) {
        if (type instanceof ScalarType scalar) {
            return scalarPlaceholder(scalar);
        }
        return type.isCollection()
                ? Composites.packElements(List.of())
                : Composites.packFields(
                        type.subtypes().stream().map(MaskFunctions::placeholder).toList());
    }

    private static byte[] scalarPlaceholder(ScalarType scalar) {
        return switch (scalar) {
            case ASCII, TEXT -> Values.ofText("****");
            case BLOB -> Bytes.EMPTY;
            case BOOLEAN -> Values.ofBoolean(false);
            case DATE -> Times.fromMillis(scalar, 0);
            case DURATION -> ValueText.parse(scalar, "0s");
            case TIMEUUID -> Uuids.timeUuid(Uuids.ticksOf(0), Uuids.LOWEST_NODE);
            case UUID -> Values.ofUuid(new UUID(0, 0));
            default -> ValueText.parse(scalar, "0");
        };
    }

    private static ScalarFunction replace(Call call) {
        call.checkCount(2, 2);
        CqlType type = call.subjectTypeOr(call.expected());
        return new ScalarFunction(
                call.name(), List.of(type, type), type, true, (arguments, environment) -> arguments[1]);
    }

    private static ScalarFunction partial(Call call, boolean hideInner) {
        call.checkCount(3, 4);
        CqlType type = call.subjectType(
                given -> given instanceof ScalarType scalar && scalar.isText(),
                "an argument of type [text|varchar|ascii]");
        List<CqlType> parameterTypes =
                List.of(type, INT, INT, type).subList(0, call.arguments().size());
        return new ScalarFunction(call.name(), parameterTypes, type, true, (arguments, environment) -> {
            char padding = padding(call.name(), arguments.length > 3 ? arguments[3] : null);
            byte[] value = arguments[0];
            if (value == null) {
                return null;
            }
            char[] text = Values.toText(value).toCharArray();
            long innerStart = countOrZero(arguments[1]);
            long innerEnd = text.length - countOrZero(arguments[2]);
            for (int i = 0; i < text.length; i++) {
                if ((i >= innerStart && i < innerEnd) == hideInner) {
                    text[i] = padding;
                }
            }
            return Values.ofText(new String(text));
        });
    }

    private static long countOrZero(byte @Nullable [] count) {
        return count == null || count.length == 0 ? 0 : Values.toInt(count);
    }

    private static char padding(String name, byte @Nullable [] argument) {
        String padding = argument == null || argument.length == 0 ? "*" : Values.toText(argument);
        if (padding.length() != 1) {
            throw INVALID.exception(
                    "The padding argument for function system.%s should be single-character, but '%s' has %d"
                            + " characters.",
                    name, ValueText.excerpt(padding), padding.length());
        }
        return padding.charAt(0);
    }

    private static ScalarFunction hash(Call call) {
        call.checkCount(1, 2);
        List<CqlType> parameterTypes =
                List.of(call.subjectType(), TEXT).subList(0, call.arguments().size());
        return new ScalarFunction(call.name(), parameterTypes, ScalarType.BLOB, true, (arguments, environment) -> {
            MessageDigest digest = digest(arguments.length > 1 ? arguments[1] : null);
            byte[] value = arguments[0];
            return value == null ? null : digest.digest(value);
        });
    }

    private static MessageDigest digest(byte @Nullable [] algorithm) {
        String name = algorithm == null ? "SHA-256" : Values.toText(algorithm);
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw INVALID.exception("Hash algorithm not found: %s", ValueText.excerpt(name));
        }
    }
}
