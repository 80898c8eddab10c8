package io.manto.cql.parser;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.jspecify.annotations.Nullable;

/**
 * What the grammar allows after the start of a statement, for completion. It follows every path through the parser's
 * automaton at once, since the parser itself stops on one.
 */
public record Continuations(Set<String> keywords, Set<Named> names) {
    /** Open brackets multiply the paths. Past this many, nothing is offered. */
    private static final int MOST_PATHS = 20_000;

    private static final Map<Integer, String> FLAGS = Map.of(
            CqlGrammarParser.JSON_FLAG, "JSON",
            CqlGrammarParser.DISTINCT_FLAG, "DISTINCT",
            CqlGrammarParser.KEY_FLAG, "KEY");

    /** What a name would stand for. */
    public enum Named {
        /** A table, view, index or source, perhaps after its keyspace. */
        OBJECT,
        TYPE,
        /** A column, or whatever else has no keyspace before it. */
        PLAIN
    }

    /** A state, and where its rule returns to. */
    private record Path(ATNState state, @Nullable Path caller) {
        boolean isIn(int rule) {
            return state.ruleIndex == rule;
        }
    }

    /** Empty if the text has a mistake. */
    public static Continuations after(String text) {
        ATNState start = CqlGrammarParser._ATN.ruleToStartState[CqlGrammarParser.RULE_statement];
        Set<Path> paths = closure(List.of(new Path(start, null)));
        // With a word after it, a last JSON or DISTINCT is read as a flag.
        List<Token> tokens = Tokens.of(text + "\nx").getTokens();
        for (Token token : tokens.stream()
                .takeWhile(each -> each.getStartIndex() < text.length())
                .toList()) {
            paths = closure(paths.stream()
                    .flatMap(path -> List.of(path.state().getTransitions()).stream()
                            .filter(step -> step.matches(token.getType(), 0, CqlGrammarParser._ATN.maxTokenType))
                            .map(step -> new Path(step.target, path.caller())))
                    .toList());
        }
        Continuations found = new Continuations(new TreeSet<>(), EnumSet.noneOf(Named.class));
        paths.forEach(found::add);
        return found;
    }

    /** The paths, and all that they reach without a token. */
    private static Set<Path> closure(List<Path> starts) {
        Set<Path> reached = new HashSet<>();
        Deque<Path> waiting = new ArrayDeque<>(starts);
        while (!waiting.isEmpty() && reached.size() < MOST_PATHS) {
            Path path = waiting.pop();
            if (path.isIn(CqlGrammarParser.RULE_unsupported) || !reached.add(path)) {
                continue;
            }
            if (path.state() instanceof RuleStopState) {
                if (path.caller() != null) {
                    waiting.push(path.caller());
                }
                continue;
            }
            for (Transition step : path.state().getTransitions()) {
                if (step instanceof RuleTransition call) {
                    waiting.push(new Path(call.target, new Path(call.followState, path.caller())));
                } else if (step.isEpsilon()) {
                    waiting.push(new Path(step.target, path.caller()));
                }
            }
        }
        return waiting.isEmpty() ? reached : Set.of();
    }

    private void add(Path path) {
        for (Transition step : path.state().getTransitions()) {
            if (step.isEpsilon() || step.label() == null || path.isIn(CqlGrammarParser.RULE_unreserved)) {
                continue;
            }
            for (int type : step.label().toList()) {
                if (type == CqlGrammarLexer.IDENTIFIER && path.caller() != null) {
                    addName(path.caller());
                } else if (FLAGS.containsKey(type) || Tokens.isKeyword(type)) {
                    keywords.add(FLAGS.getOrDefault(type, Tokens.spelling(type)));
                }
            }
        }
    }

    private void addName(Path user) {
        Path outer = user.caller();
        if (!user.isIn(CqlGrammarParser.RULE_qualifiedName) || outer == null) {
            names.add(Named.PLAIN);
        } else if (!outer.isIn(CqlGrammarParser.RULE_call)) {
            names.add(outer.isIn(CqlGrammarParser.RULE_type) ? Named.TYPE : Named.OBJECT);
        }
    }
}
