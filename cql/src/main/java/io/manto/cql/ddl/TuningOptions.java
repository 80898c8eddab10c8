package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.CONFIGURATION;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Checks the options that tune Cassandra's storage, and gives them as Cassandra shows them. None has an effect here. */
final class TuningOptions {
    private static final String CLASS = "class";
    private static final String COMPACTION = "org.apache.cassandra.db.compaction.";
    private static final String COMPRESSION = "org.apache.cassandra.io.compress.";
    private static final String LEVELED = COMPACTION + "LeveledCompactionStrategy";
    private static final String UNIFIED = COMPACTION + "UnifiedCompactionStrategy";
    private static final Set<String> STRATEGIES = Set.of(
            LEVELED, UNIFIED, COMPACTION + "SizeTieredCompactionStrategy", COMPACTION + "TimeWindowCompactionStrategy");
    private static final Pattern COMPRESSOR =
            Pattern.compile(Pattern.quote(COMPRESSION) + "(LZ4|Snappy|Deflate|Zstd|Noop)Compressor");
    private static final Pattern RETRY =
            Pattern.compile("none|never|always|\\d{1,2}(\\.\\d+)?p|\\d+(\\.\\d+)?ms|(min|max)\\([\\w.]+, ?[\\w.]+\\)");
    private static final Pattern BLOB = Pattern.compile("0[xX](\\p{XDigit}{2})*+");
    private static final Map<String, String> NO_CACHING = Map.of("keys", "NONE", "rows_per_partition", "NONE");

    private TuningOptions() {}

    static Map<String, String> defaultMap(TableOption option) {
        return switch (option) {
            case CACHING -> Map.of("keys", "ALL", "rows_per_partition", "NONE");
            case COMPACTION -> Map.of(CLASS, UNIFIED, "scaling_parameters", "T4");
            case COMPRESSION -> Map.of("chunk_length_in_kb", "16", CLASS, COMPRESSION + "LZ4Compressor");
            default -> Map.of();
        };
    }

    static boolean isLeveled(Map<String, String> compaction) {
        return LEVELED.equals(compaction.get(CLASS));
    }

    static String checkText(TableOption option, String text) {
        String lower = Ascii.toLowerCase(text);
        return switch (option) {
            case SPECULATIVE_RETRY, ADDITIONAL_WRITE_POLICY -> retry(option, lower.replace("percentile", "p"));
            case READ_REPAIR -> Ascii.toUpperCase(oneOf(option, lower, Set.of("blocking", "none")));
            case MEMTABLE -> oneOf(option, text, Set.of("default", "skiplist", "trie"));
            default -> text;
        };
    }

    static Map<String, String> checkMap(TableOption option, Map<String, String> written) {
        Map<String, String> map = new TreeMap<>(written);
        switch (option) {
            case CACHING -> caching(map);
            case COMPACTION -> compaction(map);
            case COMPRESSION -> compression(map);
            default -> map.values().forEach(value -> require(BLOB.matcher(value).matches(), option, value));
        }
        return map;
    }

    private static String retry(TableOption option, String policy) {
        require(RETRY.matcher(policy).matches(), option, policy);
        if (Character.isDigit(policy.charAt(0))) {
            return policy.replaceFirst("\\.0+(?=[pm])", "");
        }
        return policy.equals("none")
                ? "NEVER"
                : Ascii.toUpperCase(policy).replace("P", "p").replace("MS", "ms");
    }

    private static String oneOf(TableOption option, String text, Set<String> choices) {
        require(choices.contains(text), option, text);
        return text;
    }

    private static void require(boolean valid, TableOption option, String text) {
        if (!valid) {
            throw CONFIGURATION.exception("Invalid value %s for option '%s'", text, option);
        }
    }

    private static void caching(Map<String, String> map) {
        Set<String> unknown = Sets.difference(map.keySet(), NO_CACHING.keySet());
        if (!unknown.isEmpty()) {
            throw CONFIGURATION.exception(
                    "Invalid caching sub-options %s: only 'keys' and 'rows_per_partition' are allowed", unknown);
        }
        NO_CACHING.forEach(map::putIfAbsent);
        map.replaceAll((key, value) -> {
            if (!value.matches(key.equals("keys") ? "(?i)all|none" : "(?i)all|none|\\d+")) {
                throw CONFIGURATION.exception("Invalid value '%s' for caching sub-option '%s'", value, key);
            }
            return Ascii.toUpperCase(value);
        });
    }

    private static void compaction(Map<String, String> map) {
        String strategy = expandClass(map, COMPACTION, TableOption.COMPACTION);
        if (!STRATEGIES.contains(strategy)) {
            throw CONFIGURATION.exception("Unable to find compaction strategy class '%s'", strategy);
        }
        if (!strategy.equals(UNIFIED)) {
            map.putIfAbsent("max_threshold", "32");
            map.putIfAbsent("min_threshold", "4");
        }
    }

    private static void compression(Map<String, String> map) {
        if (map.isEmpty() || Ascii.equalsIgnoreCase("false", map.getOrDefault("enabled", "true"))) {
            map.clear();
            map.put("enabled", "false");
            return;
        }
        String compressor = expandClass(map, COMPRESSION, TableOption.COMPRESSION);
        if (!COMPRESSOR.matcher(compressor).matches()) {
            throw CONFIGURATION.exception("Could not create Compression for type %s", compressor);
        }
        map.remove("enabled");
        map.putIfAbsent("chunk_length_in_kb", "16");
    }

    private static String expandClass(Map<String, String> map, String defaultPackage, TableOption option) {
        String written = map.get(CLASS);
        if (written == null) {
            throw CONFIGURATION.exception("Missing sub-option 'class' for the '%s' option", option);
        }
        String className = written.contains(".") ? written : defaultPackage + written;
        map.put(CLASS, className);
        return className;
    }
}
