package io.manto.server.shell.prompt;

import com.google.common.base.Ascii;
import io.manto.core.type.ScalarType;
import io.manto.cql.parser.Continuations;
import io.manto.cql.parser.Continuations.Named;
import io.manto.cql.parser.Lexeme;
import io.manto.cql.parser.Script;
import io.manto.server.shell.Command;
import io.manto.server.shell.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers the keywords that the grammar allows at the cursor, and the schema's names of the kind that it allows. */
record Completion(SchemaNames schema) implements Completer {
    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String word = line.word();
        String before = Script.split(line.line().substring(0, line.cursor() - word.length()))
                .remainder();
        String statement = before + line.line().substring(line.cursor() - word.length());
        Continuations next = Continuations.after(before);
        // Keywords follow the case that they are typed in.
        boolean lower = !word.equals(Ascii.toUpperCase(word));
        Stream.concat(
                        keywords(before, next).map(keyword -> lower ? Ascii.toLowerCase(keyword) : keyword),
                        names(before, word, statement, next.names()))
                .distinct()
                .filter(choice -> Ascii.toLowerCase(choice).startsWith(Ascii.toLowerCase(word)))
                .forEach(choice ->
                        candidates.add(new Candidate(choice, choice, null, null, null, null, !choice.endsWith("."))));
    }

    private static Stream<String> keywords(String before, Continuations next) {
        if (before.isEmpty()) {
            return Stream.concat(
                    next.keywords().stream(), Command.offered().stream().map(Command::name));
        }
        Optional<Command> command = Command.startOf(before);
        return command.isPresent() ? command.get().choices().stream() : next.keywords().stream();
    }

    private Stream<String> names(String before, String word, String statement, Set<Named> allowed) {
        List<Lexeme> words = Lexeme.of(before).stream()
                .filter(each -> Stream.of("IF", "NOT", "EXISTS").noneMatch(each::is))
                .toList();
        if (words.isEmpty() || allowed.isEmpty()) {
            return Stream.empty();
        }
        Lexeme previous = words.get(words.size() - 1);
        if (previous.is("USE") || previous.is("KEYSPACE")) {
            return schema.keyspaces();
        }
        if (allowed.contains(Named.OBJECT)) {
            return qualified(word, objectsAfter(previous));
        }
        if (allowed.contains(Named.TYPE) && !allowed.contains(Named.PLAIN)) {
            return Stream.concat(
                    Stream.of(ScalarType.values()).map(ScalarType::toCql),
                    schema.types(schema.session().keyspace()));
        }
        return Statement.tableOf(statement).stream().flatMap(schema::columns);
    }

    private Function<String, Stream<String>> objectsAfter(Lexeme previous) {
        return switch (previous.meaning()) {
            case "index" -> schema::indexes;
            case "type" -> schema::types;
            case "source" -> schema::sources;
            default -> schema::tables;
        };
    }

    /** After a keyspace and its dot, its objects. Before, those of the current keyspace, and the keyspaces. */
    private Stream<String> qualified(String word, Function<String, Stream<String>> objects) {
        int dot = word.indexOf('.');
        if (dot > 0) {
            return objects.apply(Lexeme.of(word).get(0).meaning()).map(name -> word.substring(0, dot + 1) + name);
        }
        return Stream.concat(
                objects.apply(schema.session().keyspace()), schema.keyspaces().map(name -> name + "."));
    }
}
