package io.manto.cql.parser;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;

/** The generated parser, set to stop at the first error and before its recursion gets deep. */
final class BoundedParser extends CqlGrammarParser {
    private int depth;

    BoundedParser(CommonTokenStream tokens) {
        super(tokens);
        getInterpreter().setPredictionMode(PredictionMode.SLL);
        setErrorHandler(new SyntaxErrors());
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        // A WHERE clause and a value in it are two levels, before any bracket.
        if (isRecursive(rule) && ++depth > Limits.NESTING + 2) {
            throw ErrorCode.INVALID.exception(
                    "%s brackets are nested more than %d deep", SyntaxErrors.place(getCurrentToken()), Limits.NESTING);
        }
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        if (isRecursive(getContext().getRuleIndex())) {
            depth--;
        }
        super.exitRule();
    }

    private static boolean isRecursive(int rule) {
        return rule == RULE_expression || rule == RULE_type || rule == RULE_disjunction;
    }
}
