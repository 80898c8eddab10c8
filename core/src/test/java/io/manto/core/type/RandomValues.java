package io.manto.core.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;

/** Seeded types and values. They crowd round the edges, and come from small alphabets so that prefixes and ties occur. */
public final class RandomValues {
    private static final List<String> CHARACTERS =
            List.of("\0", "\1", "a", "b", "'", "\"", "\177", "é", "\uDBFF\uDFFF");
    private static final List<Double> DOUBLES =
            List.of(0.0, -0.0, 1.5, -1.5, Double.MIN_VALUE, 1e30, Double.NaN, Double.NEGATIVE_INFINITY);

    private final Random random;
    private final boolean oddities;

    /** @param oddities whether to make what JSON cannot carry: empty numbers, NaN and short tuples */
    public RandomValues(long seed, boolean oddities) {
        this.random = new Random(seed);
        this.oddities = oddities;
    }

    public CqlType type(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(8)) {
            case 1 -> new ListType(type(depth - 1), true);
            case 2 -> new SetType(type(depth - 1), true);
            case 3 -> new MapType(type(depth - 1), type(depth - 1), true);
            case 4 -> new TupleType(List.of(type(depth - 1), type(depth - 1), type(depth - 1)));
            case 5 -> new UserType("ks", "pair", List.of("a", "B"), List.of(type(depth - 1), type(depth - 1)), true);
            default -> pick(List.of(ScalarType.values()));
        };
    }

    /** A valid, normalized value. */
    public byte[] value(CqlType type) {
        if (type instanceof ScalarType scalar) {
            return oddities && random.nextInt(12) == 0 && scalar.hasEmptyValue() ? new byte[0] : scalar(scalar);
        }
        List<CqlType> subtypes = type.subtypes();
        List<byte[]> parts = new ArrayList<>();
        if (type.isCollection()) {
            for (int left = random.nextInt(3); left > 0; left--) {
                subtypes.forEach(subtype -> parts.add(value(subtype)));
            }
            return Composites.packCollection(type, parts);
        }
        int count = oddities ? random.nextInt(subtypes.size() + 1) : subtypes.size();
        subtypes.subList(0, count).forEach(subtype -> parts.add(random.nextInt(3) == 0 ? null : value(subtype)));
        return Composites.packFields(parts);
    }

    private byte[] scalar(ScalarType type) {
        return switch (type) {
            case ASCII -> text(CHARACTERS.subList(0, 7));
            case TEXT -> text(CHARACTERS);
            case BLOB -> bytes(random.nextInt(4));
            case BOOLEAN -> oddities ? bytes(1) : Values.ofBoolean(random.nextBoolean());
            case TINYINT -> bytes(1);
            case SMALLINT -> bytes(2);
            case INT, DATE -> Values.ofInt((int) number());
            case BIGINT, COUNTER, TIMESTAMP -> Values.ofLong(number());
            case VARINT -> oddities ? bytes(1 + random.nextInt(11)) : Values.ofVarint(bigNumber());
            case DECIMAL -> Values.ofDecimal(decimal());
            case FLOAT -> Values.ofFloat((float) real());
            case DOUBLE -> Values.ofDouble(real());
            case TIME -> Values.ofLong(Math.floorMod(number(), 86_400_000_000_000L));
            case DURATION -> duration().toValue();
            case INET -> bytes(4);
            case UUID -> Values.ofUuid(new UUID(Values.toLong(bytes(8)) ^ random.nextInt(2) << 12, number()));
            case TIMEUUID -> Uuids.timeUuid(random.nextBoolean() ? 7 : number() >>> 4, Values.toLong(bytes(8)));
        };
    }

    private long number() {
        return random.nextBoolean()
                ? random.nextLong() >> random.nextInt(Long.SIZE)
                : (pick(List.of(0L, 234L, 1L, -1L)) << Byte.SIZE * random.nextInt(8)) + random.nextInt(3) - 1;
    }

    private BigInteger bigNumber() {
        return BigInteger.valueOf(number()).multiply(BigInteger.valueOf(number()));
    }

    private BigDecimal decimal() {
        BigInteger digits =
                random.nextBoolean() ? bigNumber() : BigInteger.valueOf(pick(List.of(0, 1, 10, -1, -100, 101)));
        return new BigDecimal(digits, random.nextInt(10) == 0 ? (int) number() / 2 : random.nextInt(5) - 2);
    }

    private double real() {
        return random.nextBoolean() ? random.nextGaussian() : pick(DOUBLES.subList(0, oddities ? DOUBLES.size() : 6));
    }

    private CqlDuration duration() {
        CqlDuration duration = new CqlDuration(random.nextInt(30), (int) number() >>> 1, number() >>> 1);
        return random.nextBoolean() ? duration : duration.negate();
    }

    private byte[] text(List<String> alphabet) {
        return Values.ofText(String.join(
                "",
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> pick(alphabet))
                        .toList()));
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = pick(List.of(0x00, 0x00, 0x01, 0x7F, 0x80, 0xFF)).byteValue();
        }
        return bytes;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
