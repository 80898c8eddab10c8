package io.manto.cql.parser;

import com.google.common.base.Ascii;
import io.manto.cql.parser.CqlGrammarParser.NameContext;
import io.manto.cql.parser.CqlGrammarParser.QualifiedNameContext;
import io.manto.cql.parser.CqlGrammarParser.TypeContext;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.TypeName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;

/** Builds names and type names. */
final class Names {
    private static final Set<String> SCALARS = Set.of(
            "ascii",
            "bigint",
            "blob",
            "boolean",
            "counter",
            "date",
            "decimal",
            "double",
            "duration",
            "float",
            "inet",
            "int",
            "smallint",
            "text",
            "time",
            "timestamp",
            "timeuuid",
            "tinyint",
            "uuid",
            "varchar",
            "varint");

    private Names() {}

    static String name(NameContext context) {
        Token token = context.getStart();
        return token.getType() == CqlGrammarLexer.QUOTED_NAME
                ? Tokens.unquote(token.getText())
                : Ascii.toLowerCase(token.getText());
    }

    static List<String> names(List<NameContext> contexts) {
        return each(contexts, Names::name);
    }

    static Name qualified(QualifiedNameContext context) {
        String first = name(context.name(0));
        return context.getChildCount() == 1 ? new Name(null, first) : new Name(first, name(context.name(1)));
    }

    /** The name in CREATE, ALTER or DROP TYPE. */
    static Name userType(QualifiedNameContext context) {
        if (isScalar(context.getStop())) {
            throw SyntaxErrors.at(context.getStop(), context.getStop().getText() + " is the name of a built-in type");
        }
        return qualified(context);
    }

    static TypeName type(TypeContext context) {
        if (context.STRING() != null) {
            throw Unsupported.CUSTOM_TYPE.refusal();
        }
        if (context.container == null) {
            QualifiedNameContext name = context.qualifiedName();
            return name.getChildCount() == 1 && isScalar(name.getStart())
                    ? new TypeName.Scalar(name(name.name(0)))
                    : new TypeName.UserDefined(userType(name));
        }
        List<TypeName> parts = each(context.type(), Names::type);
        return switch (Tokens.keyword(context.container)) {
            case "LIST" -> new TypeName.ListOf(parts.get(0));
            case "SET" -> new TypeName.SetOf(parts.get(0));
            case "MAP" -> new TypeName.MapOf(parts.get(0), parts.get(1));
            case "TUPLE" -> new TypeName.TupleOf(parts);
            case "FROZEN" -> new TypeName.Frozen(parts.get(0));
            default -> throw Unsupported.VECTOR.refusal();
        };
    }

    /** Builds each node in order, which numbers the bind markers in the order of the text. */
    static <C, T> List<T> each(List<C> contexts, Function<C, T> builder) {
        List<T> built = new ArrayList<>(contexts.size());
        for (C context : contexts) {
            built.add(builder.apply(context));
        }
        return Collections.unmodifiableList(built);
    }

    private static boolean isScalar(Token token) {
        return SCALARS.contains(Ascii.toLowerCase(token.getText()));
    }
}
