package io.manto.cql.describe;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.Identifiers;
import io.manto.core.type.UserType;
import io.manto.cql.ddl.SystemKeyspace;
import io.manto.cql.syntax.Describe;
import io.manto.cql.syntax.Describe.Kind;
import io.manto.cql.syntax.Name;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a DESCRIBE names, and puts it in an order in which it can be created. */
public final class Describer {
    private final Schema schema;
    private final @Nullable String sessionKeyspace;
    private final CreateStatements statements;

    private Describer(Schema schema, @Nullable String sessionKeyspace, boolean internals) {
        this.schema = schema;
        this.sessionKeyspace = sessionKeyspace;
        this.statements = new CreateStatements(schema, internals);
    }

    /** Answers every form but DESCRIBE CLUSTER, which is not about the schema. */
    public static List<Description> describe(Describe statement, @Nullable String keyspace, Schema schema) {
        Stream<Description> descriptions;
        if (statement instanceof Describe.Everything all) {
            descriptions = new Describer(schema, keyspace, all.internals()).everything(all.full());
        } else if (statement instanceof Describe.OneKeyspace one) {
            descriptions = new Describer(schema, keyspace, one.internals()).oneKeyspace(one);
        } else if (statement instanceof Describe.Element element) {
            descriptions = new Describer(schema, keyspace, element.internals()).element(element.kind(), element.name());
        } else {
            descriptions = new Describer(schema, keyspace, false).listing(((Describe.Listing) statement).kind());
        }
        return descriptions.toList();
    }

    private Stream<Description> everything(boolean full) {
        return keyspaces()
                .filter(keyspace -> full || !SystemKeyspace.includes(keyspace.name()))
                .flatMap(this::withContents);
    }

    private Stream<Description> oneKeyspace(Describe.OneKeyspace statement) {
        Keyspace keyspace = keyspace(statement.name());
        return statement.only() ? Stream.of(statements.keyspace(keyspace)) : withContents(keyspace);
    }

    private Stream<Description> listing(Kind kind) {
        if (kind == Kind.KEYSPACE) {
            return keyspaces().map(statements::keyspace);
        }
        Stream<Keyspace> keyspaces = sessionKeyspace == null ? keyspaces() : Stream.of(keyspace(sessionKeyspace));
        return keyspaces.flatMap(keyspace -> all(kind, keyspace).sorted(byName(Describer::bareName)));
    }

    private Stream<Description> element(@Nullable Kind kind, Name name) {
        if (kind == null
                && name.keyspace() == null
                && (sessionKeyspace == null || schema.findKeyspace(name.name()) != null)) {
            return withContents(keyspace(name.name()));
        }
        Keyspace keyspace = keyspace(name.keyspace());
        Table table = schema.findTable(keyspace.name(), name.name());
        if (table != null && !table.isView() && (kind == null || kind == Kind.TABLE)) {
            return withDependents(table);
        }
        Stream<Kind> kinds =
                kind != null ? Stream.of(kind) : Stream.of(Kind.INDEX, Kind.MATERIALIZED_VIEW, Kind.SOURCE);
        return Stream.of(kinds.flatMap(each -> all(each, keyspace))
                .filter(description -> description.name().equals(Identifiers.quoteIfNeeded(name.name())))
                .findFirst()
                .orElseThrow(() -> notFound(kind, keyspace.name(), name.name())));
    }

    private Stream<Description> all(Kind kind, Keyspace keyspace) {
        List<Table> tables = schema.tables(keyspace.name());
        return switch (kind) {
            case TYPE -> keyspace.types().stream().map(statements::type);
            case TABLE -> tables.stream().filter(table -> !table.isView()).map(statements::table);
            case MATERIALIZED_VIEW -> tables.stream().filter(Table::isView).map(statements::view);
            case INDEX -> tables.stream().flatMap(this::indexes);
            case SOURCE -> schema.sources(keyspace.name()).stream().map(statements::source);
            case KEYSPACE, FUNCTION, AGGREGATE -> Stream.empty();
        };
    }

    private Stream<Description> withContents(Keyspace keyspace) {
        Map<String, UserType> types = new LinkedHashMap<>();
        keyspace.types().stream().sorted(byName(UserType::name)).forEach(type -> addUsedFirst(type, keyspace, types));
        return Streams.concat(
                Stream.of(statements.keyspace(keyspace)),
                types.values().stream().map(statements::type),
                schema.tables(keyspace.name()).stream()
                        .filter(table -> !table.isView())
                        .sorted(byName(Table::name))
                        .flatMap(this::withDependents));
    }

    private static void addUsedFirst(CqlType type, Keyspace keyspace, Map<String, UserType> ordered) {
        type.subtypes().forEach(subtype -> addUsedFirst(subtype, keyspace, ordered));
        if (type instanceof UserType user) {
            // The keyspace's own copy, since this one may be frozen.
            ordered.computeIfAbsent(user.name(), name -> keyspace.type(name).orElseThrow());
        }
    }

    private Stream<Description> withDependents(Table table) {
        return Streams.concat(
                Stream.of(statements.table(table)),
                indexes(table),
                schema.viewsOf(table).stream().sorted(byName(Table::name)).map(statements::view),
                schema.sources(table.keyspace()).stream()
                        .filter(source -> source.tableId() == table.id())
                        .map(statements::source));
    }

    private Stream<Description> indexes(Table table) {
        return table.indexes().stream()
                .map(index -> statements.index(table, index))
                .sorted(byName(Describer::bareName));
    }

    private Keyspace keyspace(@Nullable String written) {
        String name = written != null ? written : sessionKeyspace;
        if (name == null) {
            throw INVALID.exception("No keyspace specified and no current keyspace");
        }
        Keyspace keyspace = schema.findKeyspace(name);
        if (keyspace == null) {
            throw INVALID.exception("'%s' not found in keyspaces", name);
        }
        return keyspace;
    }

    private Stream<Keyspace> keyspaces() {
        return schema.keyspaces().stream().sorted(byName(Keyspace::name));
    }

    private static <T> Comparator<T> byName(Function<T, String> name) {
        return Comparator.comparing(name, String.CASE_INSENSITIVE_ORDER);
    }

    private static String bareName(Description description) {
        return description.name().replace("\"", "");
    }

    private static MantoException notFound(@Nullable Kind kind, String keyspace, String name) {
        if (kind == null || kind == Kind.TABLE) {
            return INVALID.exception("%s'%s' not found in keyspace '%s'", kind == null ? "" : "Table ", name, keyspace);
        }
        String noun =
                switch (kind) {
                    case INDEX -> "Table for existing index";
                    case MATERIALIZED_VIEW -> "Materialized view";
                    case SOURCE -> "Source";
                    default -> "User defined " + Ascii.toLowerCase(kind.name());
                };
        return INVALID.exception("%s '%s' not found in '%s'", noun, name, keyspace);
    }
}
