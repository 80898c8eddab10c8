package io.manto.cql.syntax;

import java.util.List;

/** A type as written. */
public sealed interface TypeName {
    /** A built-in scalar, in lower case; {@code varchar} is left as written. */
    record Scalar(String name) implements TypeName {}

    record ListOf(TypeName element) implements TypeName {}

    record SetOf(TypeName element) implements TypeName {}

    record MapOf(TypeName key, TypeName value) implements TypeName {}

    record TupleOf(List<TypeName> elements) implements TypeName {}

    record Frozen(TypeName type) implements TypeName {}

    record UserDefined(Name name) implements TypeName {}
}
