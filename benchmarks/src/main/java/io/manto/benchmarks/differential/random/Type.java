package io.manto.benchmarks.differential.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** A CQL type that can make up values. */
sealed interface Type permits Scalar, Type.Frozen, Type.ListOf, Type.SetOf, Type.MapOf, Type.Tuple, Type.User {
    String cql();

    String literal(Dice dice);

    /** False if there is a duration in it. */
    boolean hasOrder();

    default Type thawed() {
        return this;
    }

    default boolean isCollection() {
        return thawed() instanceof ListOf || thawed() instanceof SetOf || thawed() instanceof MapOf;
    }

    default boolean isMultiCell() {
        return !(this instanceof Scalar || this instanceof Frozen || this instanceof Tuple);
    }

    record Frozen(Type thawed) implements Type {
        @Override
        public String cql() {
            return "frozen<" + thawed.cql() + ">";
        }

        @Override
        public String literal(Dice dice) {
            return thawed.literal(dice);
        }

        @Override
        public boolean hasOrder() {
            return thawed.hasOrder();
        }
    }

    record ListOf(Type element) implements Type {
        @Override
        public String cql() {
            return "list<" + element.cql() + ">";
        }

        @Override
        public String literal(Dice dice) {
            return "[" + dice.commas(0, 3, () -> element.literal(dice)) + "]";
        }

        @Override
        public boolean hasOrder() {
            return element.hasOrder();
        }
    }

    record SetOf(Type element) implements Type {
        @Override
        public String cql() {
            return "set<" + element.cql() + ">";
        }

        @Override
        public String literal(Dice dice) {
            return "{" + dice.commas(0, 3, () -> element.literal(dice)) + "}";
        }

        @Override
        public boolean hasOrder() {
            return true;
        }
    }

    /** A literal has no key twice, even in two spellings, since either value might win. */
    record MapOf(Type key, Type value) implements Type {
        @Override
        public String cql() {
            return "map<" + key.cql() + ", " + value.cql() + ">";
        }

        @Override
        public String literal(Dice dice) {
            return dice.repeat(0, key instanceof Scalar ? 3 : 1, () -> key.literal(dice)).stream()
                    .distinct()
                    .map(written -> written + ": " + value.literal(dice))
                    .collect(joining(", ", "{", "}"));
        }

        @Override
        public boolean hasOrder() {
            return value.hasOrder();
        }
    }

    record Tuple(List<Type> fields) implements Type {
        @Override
        public String cql() {
            return fields.stream().map(Type::cql).collect(joining(", ", "tuple<", ">"));
        }

        @Override
        public String literal(Dice dice) {
            return fields.stream().map(field -> orNull(field, dice)).collect(joining(", ", "(", ")"));
        }

        @Override
        public boolean hasOrder() {
            return fields.stream().allMatch(Type::hasOrder);
        }
    }

    /** Its fields are called f0, f1 and so on. */
    record User(String cql, List<Type> fields) implements Type {
        String definition() {
            return IntStream.range(0, fields.size())
                    .mapToObj(i -> "f" + i + " " + fields.get(i).cql())
                    .collect(joining(", ", "CREATE TYPE " + cql + " (", ")"));
        }

        @Override
        public String literal(Dice dice) {
            return IntStream.range(0, dice.between(1, fields.size()))
                    .mapToObj(i -> "f" + i + ": " + orNull(fields.get(i), dice))
                    .collect(joining(", ", "{", "}"));
        }

        @Override
        public boolean hasOrder() {
            return fields.stream().allMatch(Type::hasOrder);
        }
    }

    private static String orNull(Type type, Dice dice) {
        return dice.percent(15) ? "null" : type.literal(dice);
    }
}
