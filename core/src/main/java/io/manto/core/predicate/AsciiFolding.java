package io.manto.core.predicate;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each Latin letter, digit and mark of punctuation that has a plain ASCII look-alike. It goes a character at a
 * time, so an accent that is a character of its own stays, as it does in Cassandra.
 */
final class AsciiFolding {
    private static final Pattern LETTER_NAME =
            Pattern.compile("LATIN (SMALL|CAPITAL|LETTER SMALL CAPITAL)(?: LETTER| LIGATURE)?"
                    + "(?: DOTLESS| OPEN| TURNED| REVERSED| BARRED| SCRIPT| INSULAR)* ([A-Z]{1,2})(?: WITH .*| BAR)?");

    /** Pairs of characters and their replacement, for those whose Unicode name and decomposition do not give it. */
    private static final String[][] IRREGULAR = {
        {"ß", "ss"},
        {"ẞ", "SS"},
        {"þ", "th"},
        {"Þ", "TH"},
        {"ð", "d"},
        {"ÐƉ", "D"},
        {"ŋŉ", "n"},
        {"Ŋ", "N"},
        {"ĸ", "q"},
        {"ə", "a"},
        {"Ə", "A"},
        {"Ɩ", "I"},
        {"Ɋ", "Q"},
        {"Ƕ", "HV"},
        {"ƿ", "w"},
        {"Ƿ", "W"},
        {"ȝ", "z"},
        {"Ȝ", "Z"},
        {"«»“”„″‶❝❞❮❯", "\""},
        {"‘’‚‛′‵‹›❛❜", "'"},
        {"‐‑‒–—⁻₋", "-"},
        {"⁄", "/"}
    };

    private static final @Nullable String[] REPLACEMENTS = replacements();

    private AsciiFolding() {}

    static String apply(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            String replacement = REPLACEMENTS[text.charAt(i)];
            if (replacement == null) {
                folded.append(text.charAt(i));
            } else {
                folded.append(replacement);
            }
        }
        return folded.toString();
    }

    private static @Nullable String[] replacements() {
        @Nullable String[] replacements = new String[Character.MAX_VALUE + 1];
        int[][] blocks = {
            {0xB2, 0xB3},
            {0xB9, 0xB9},
            {0xC0, 0x2AF},
            {0x1D00, 0x1D2B},
            {0x1D6B, 0x1D9A},
            {0x1E00, 0x1EFF},
            {0x203C, 0x203C},
            {0x2047, 0x2049},
            {0x2070, 0x2094},
            {0x2460, 0x24EA},
            {0x2C60, 0x2C7F},
            {0xA728, 0xA767},
            {0xFB00, 0xFB06},
            {0xFF01, 0xFF5E}
        };
        for (int[] block : blocks) {
            for (int character = block[0]; character <= block[1]; character++) {
                replacements[character] = lookAlike(character);
            }
        }
        for (String[] irregular : IRREGULAR) {
            irregular[0].chars().forEach(character -> replacements[character] = irregular[1]);
        }
        return replacements;
    }

    private static @Nullable String lookAlike(int character) {
        String decomposed = Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "");
        if (CharMatcher.ascii().matchesAllOf(decomposed)) {
            return decomposed;
        }
        Matcher name = LETTER_NAME.matcher(Strings.nullToEmpty(Character.getName(character)));
        if (!name.matches()) {
            return null;
        }
        return name.group(1).equals("SMALL") ? name.group(2).toLowerCase(Locale.ROOT) : name.group(2);
    }
}
