package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.CONFIGURATION;

import com.google.common.base.Ascii;
import io.manto.core.error.Limits;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Options;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of tables and views, with Cassandra's defaults, in the order in which DESCRIBE shows them. */
public enum TableOption {
    ADDITIONAL_WRITE_POLICY(Form.TEXT, "99p"),
    ALLOW_AUTO_SNAPSHOT(Form.FLAG, "true"),
    BLOOM_FILTER_FP_CHANCE(Form.CHANCE, "0.01"),
    CACHING(Form.MAP, ""),
    CDC(Form.FLAG, "false"),
    COMMENT(Form.TEXT, ""),
    COMPACTION(Form.MAP, ""),
    COMPRESSION(Form.MAP, ""),
    MEMTABLE(Form.TEXT, "default"),
    CRC_CHECK_CHANCE(Form.CHANCE, "1.0"),
    DEFAULT_TIME_TO_LIVE(Form.COUNT, "0"),
    EXTENSIONS(Form.MAP, ""),
    GC_GRACE_SECONDS(Form.COUNT, "864000"),
    INCREMENTAL_BACKUPS(Form.FLAG, "true"),
    MAX_INDEX_INTERVAL(Form.COUNT, "2048"),
    MEMTABLE_FLUSH_PERIOD_IN_MS(Form.COUNT, "0"),
    MIN_INDEX_INTERVAL(Form.COUNT, "128"),
    READ_REPAIR(Form.TEXT, "BLOCKING"),
    SPECULATIVE_RETRY(Form.TEXT, "99p");

    /** How an option's value is written. */
    public enum Form {
        TEXT,
        FLAG,
        COUNT,
        CHANCE,
        MAP
    }

    private static final String ID = "id";
    private static final Set<String> NAMES = Stream.concat(
                    Stream.of(ID), Arrays.stream(values()).map(TableOption::toString))
            .collect(Collectors.toUnmodifiableSet());

    private final Form form;
    private final String defaultText;

    TableOption(Form form, String defaultText) {
        this.form = form;
        this.defaultText = defaultText;
    }

    public Form form() {
        return form;
    }

    /** The value of an option that is not a map. */
    public String text(TableOptions options) {
        return options.scalars().getOrDefault(toString(), defaultText);
    }

    /** The value of an option that is a map, by key. */
    public Map<String, String> map(TableOptions options) {
        return new TreeMap<>(options.maps().getOrDefault(toString(), TuningOptions.defaultMap(this)));
    }

    /** The id that tools know a table by: the one that its CREATE gave, or one made from Manto's own. */
    public static UUID id(Table table) {
        String given = table.options().scalars().get(ID);
        return given != null ? UUID.fromString(given) : UUID.nameUUIDFromBytes(Values.ofText(table + "/" + table.id()));
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }

    static TableOptions create(Options written) {
        OptionReader reader = new OptionReader(written, NAMES);
        Map<String, String> scalars = new HashMap<>();
        reader.text(ID).ifPresent(id -> scalars.put(ID, parseId(id).toString()));
        TableOptions options = merge(reader, new TableOptions(scalars, Map.of()));
        if (TuningOptions.isLeveled(COMPACTION.map(options))) {
            scalars.put(BLOOM_FILTER_FP_CHANCE.toString(), "0.1");
            return merge(reader, new TableOptions(scalars, Map.of()));
        }
        return options;
    }

    static TableOptions alter(Options written, TableOptions before) {
        OptionReader reader = new OptionReader(written, NAMES);
        if (reader.text(ID).isPresent()) {
            throw CONFIGURATION.exception("Cannot alter table id.");
        }
        return merge(reader, before);
    }

    private static TableOptions merge(OptionReader reader, TableOptions before) {
        Map<String, String> scalars = new HashMap<>(before.scalars());
        Map<String, Map<String, String>> maps = new HashMap<>(before.maps());
        for (TableOption option : values()) {
            String name = option.toString();
            if (option.form == Form.MAP) {
                reader.map(name).ifPresent(map -> maps.put(name, TuningOptions.checkMap(option, map)));
            } else {
                reader.text(name).ifPresent(text -> scalars.put(name, option.check(text)));
            }
        }
        TableOptions options = new TableOptions(scalars, maps);
        int least = Integer.parseInt(MIN_INDEX_INTERVAL.text(options));
        if (Integer.parseInt(MAX_INDEX_INTERVAL.text(options)) < least) {
            throw CONFIGURATION.exception(
                    "%s must be greater than or equal to %s (%d)", MAX_INDEX_INTERVAL, MIN_INDEX_INTERVAL, least);
        }
        return options;
    }

    private String check(String text) {
        return switch (form) {
            case FLAG -> Boolean.toString(OptionReader.flag(toString(), text));
            case COUNT -> Integer.toString(checkCount(OptionReader.integer(toString(), text)));
            case CHANCE -> Double.toString(checkChance(OptionReader.decimal(toString(), text)));
            case TEXT, MAP -> TuningOptions.checkText(this, text);
        };
    }

    private int checkCount(int count) {
        int least = this == MIN_INDEX_INTERVAL ? 1 : 0;
        if (count < least) {
            throw CONFIGURATION.exception("%s must be greater than or equal to %d (got %d)", this, least, count);
        }
        if (this == DEFAULT_TIME_TO_LIVE && count > Limits.TTL_SECONDS) {
            throw CONFIGURATION.exception(
                    "%s must be less than or equal to %d (got %d)", this, Limits.TTL_SECONDS, count);
        }
        return count;
    }

    private double checkChance(double chance) {
        boolean zeroAllowed = this == CRC_CHECK_CHANCE;
        if (!((chance > 0 || (zeroAllowed && chance == 0)) && chance <= 1)) {
            throw CONFIGURATION.exception(
                    "%s must be larger than %s0 and less than or equal to 1.0 (got %s)",
                    this, zeroAllowed ? "or equal to " : "", chance);
        }
        return chance;
    }

    private static UUID parseId(String text) {
        try {
            return UUID.fromString(text);
        } catch (IllegalArgumentException e) {
            throw CONFIGURATION.exception("Invalid table id %s", text);
        }
    }
}
