package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.CONFIGURATION;
import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import io.manto.core.predicate.Folding;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Index.Spelling;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.SchemaStatement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The USING and WITH OPTIONS clauses of an index, and what they mean.
 *
 * @param shown as Cassandra lists them: the options that were written, and the class under {@link #CLASS_NAME}
 */
public record IndexOptions(Spelling spelling, Map<String, String> shown) {
    public static final String CLASS_NAME = "class_name";
    public static final String TARGET = "target";

    private static final String OPTIONS = "options";
    private static final String CASE_SENSITIVE = "case_sensitive";
    private static final String ANALYZER = "analyzer_class";
    private static final String MODE = "mode";
    private static final String SASI_PACKAGE = "org.apache.cassandra.index.sasi.";
    private static final String FOLDING_ANALYZER = SASI_PACKAGE + "analyzer.NonTokenizingAnalyzer";
    private static final String PLAIN_ANALYZER = SASI_PACKAGE + "analyzer.NoOpAnalyzer";
    private static final Set<String> SAI_OPTIONS = Set.of(CASE_SENSITIVE, "normalize", "ascii");
    private static final Set<String> SASI_OPTIONS = Set.of(CLASS_NAME, MODE, ANALYZER, "analyzed");
    private static final Set<String> SASI_CASE_OPTIONS =
            Set.of(CASE_SENSITIVE, "normalize_lowercase", "normalize_uppercase");

    static IndexOptions of(SchemaStatement.CreateIndex statement) {
        Map<String, String> options = new TreeMap<>(new OptionReader(statement.options(), Set.of(OPTIONS))
                .map(OPTIONS)
                .orElse(Map.of()));
        for (String reserved : List.of(CLASS_NAME, TARGET)) {
            if (options.containsKey(reserved)) {
                throw INVALID.exception("Cannot specify %s as a CUSTOM option", reserved);
            }
        }
        String using = statement.using();
        if (using == null && statement.custom()) {
            throw CONFIGURATION.exception("CUSTOM index requires specifying the index class");
        }
        if (using == null || Ascii.equalsIgnoreCase(using, "legacy_local_table")) {
            if (!options.isEmpty()) {
                throw INVALID.exception("Cannot specify options for a non-CUSTOM index. Add USING 'sai'");
            }
            return new IndexOptions(Spelling.LEGACY, Map.of());
        }
        options.put(CLASS_NAME, using);
        return new IndexOptions(spelling(using), options);
    }

    private static Spelling spelling(String using) {
        if (using.matches(
                "(?i:sai|StorageAttachedIndex)|org\\.apache\\.cassandra\\.index\\.sai\\.StorageAttachedIndex")) {
            return Spelling.SAI;
        }
        if (using.equals(SASI_PACKAGE + "SASIIndex")) {
            return Spelling.SASI;
        }
        throw CONFIGURATION.exception(
                "Unable to find custom indexer class '%s'. Manto knows 'sai', 'legacy_local_table' and SASI", using);
    }

    boolean substrings() {
        return spelling == Spelling.SASI && mode().equals("CONTAINS");
    }

    /** Checks the options against the column. */
    Folding folding(Column column, Index.Target target, Scope scope) {
        return switch (spelling) {
            case LEGACY -> Folding.NONE;
            case SAI -> saiFolding(termType(column.type(), target));
            case SASI -> sasiFolding(column, scope);
        };
    }

    private Folding saiFolding(CqlType type) {
        Set<String> written = Sets.difference(shown.keySet(), Set.of(CLASS_NAME));
        Set<String> unknown = Sets.difference(written, SAI_OPTIONS);
        if (!unknown.isEmpty()) {
            throw CONFIGURATION.exception(
                    "Properties specified %s are not understood by StorageAttachedIndex", unknown);
        }
        if (!written.isEmpty() && !isText(type)) {
            throw INVALID.exception("CQL type %s cannot be analyzed.", type.toCql());
        }
        return new Folding(!flag(CASE_SENSITIVE, true), flag("normalize", false), flag("ascii", false));
    }

    private Folding sasiFolding(Column column, Scope scope) {
        checkSasiColumn(column);
        String analyzer = shown.getOrDefault(ANALYZER, flag("analyzed", false) ? "StandardAnalyzer" : PLAIN_ANALYZER);
        boolean folds = analyzer.equals(FOLDING_ANALYZER);
        if (!folds && !analyzer.equals(PLAIN_ANALYZER)) {
            throw CONFIGURATION.exception(
                    "The SASI analyzer %s is not supported by Manto, which indexes whole values", analyzer);
        }
        if (folds && !isText(column.type())) {
            throw CONFIGURATION.exception(
                    "NonTokenizingAnalyzer does not support type %s",
                    column.type().toCql());
        }
        Set<String> idle =
                Sets.difference(shown.keySet(), folds ? Sets.union(SASI_OPTIONS, SASI_CASE_OPTIONS) : SASI_OPTIONS);
        if (!idle.isEmpty()) {
            scope.warn("These index options have no effect: " + String.join(", ", idle));
        }
        boolean ignoreCase =
                !flag(CASE_SENSITIVE, true) || flag("normalize_lowercase", false) || flag("normalize_uppercase", false);
        return new Folding(folds && ignoreCase, false, false);
    }

    private void checkSasiColumn(Column column) {
        if (column.type().isMultiCell() || column.kind() == Column.Kind.PARTITION_KEY) {
            throw CONFIGURATION.exception(
                    "%s columns are not yet supported by SASI. Leave out USING",
                    column.type().isMultiCell() ? "complex" : "partition key");
        }
        if (!Set.of("PREFIX", "CONTAINS", "SPARSE").contains(mode())) {
            throw CONFIGURATION.exception("Incorrect index mode: %s", shown.get(MODE));
        }
        if (mode().equals("SPARSE") && isText(column.type())) {
            throw CONFIGURATION.exception("SPARSE mode is only supported on non-literal columns.");
        }
    }

    private String mode() {
        return Ascii.toUpperCase(shown.getOrDefault(MODE, "PREFIX"));
    }

    private boolean flag(String name, boolean otherwise) {
        String text = shown.get(name);
        if (text != null && !text.matches("(?i)true|false")) {
            throw INVALID.exception("Illegal value for boolean option '%s': %s", name, text);
        }
        return text == null ? otherwise : Boolean.parseBoolean(text);
    }

    private static CqlType termType(CqlType type, Index.Target target) {
        return switch (target) {
            case KEYS -> type.subtypes().get(0);
            case VALUES -> type.subtypes().get(type.subtypes().size() - 1);
            case SIMPLE, FULL, ENTRIES -> type;
        };
    }

    private static boolean isText(CqlType type) {
        return type instanceof ScalarType scalar && scalar.isText();
    }
}
