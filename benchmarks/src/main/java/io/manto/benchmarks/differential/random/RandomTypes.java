package io.manto.benchmarks.differential.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Types for the columns of one keyspace. */
final class RandomTypes {
    private static final List<Scalar> SCALARS = Stream.of(Scalar.values())
            .filter(scalar -> scalar != Scalar.COUNTER)
            .toList();

    private final Dice dice;
    private final List<Type.User> userTypes = new ArrayList<>();

    RandomTypes(Dice dice) {
        this.dice = dice;
        for (int i = 0; i < 2; i++) {
            userTypes.add(new Type.User("u" + i, dice.repeat(2, 3, this::whole)));
        }
    }

    List<String> definitions() {
        return userTypes.stream().map(Type.User::definition).toList();
    }

    Type key() {
        return Stream.generate(this::whole).filter(Type::hasOrder).findFirst().orElseThrow();
    }

    Type cell() {
        if (dice.percent(60)) {
            return whole();
        }
        return dice.percent(20) ? dice.pick(userTypes) : collection();
    }

    /** One that is stored as a single value. */
    private Type whole() {
        return switch (dice.between(0, 19)) {
            case 0, 1 -> new Type.Frozen(collection());
            case 2 -> new Type.Tuple(dice.repeat(2, 3, this::whole));
            case 3 -> userTypes.isEmpty() ? Scalar.INT : new Type.Frozen(dice.pick(userTypes));
            case 4, 5 -> Scalar.INT;
            case 6 -> Scalar.TEXT;
            default -> dice.pick(SCALARS);
        };
    }

    private Type collection() {
        return dice.pick(List.<Supplier<Type>>of(
                        () -> new Type.ListOf(whole()),
                        () -> new Type.SetOf(key()),
                        () -> new Type.MapOf(key(), whole())))
                .get();
    }
}
