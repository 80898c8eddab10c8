package io.manto.gateway.engine;

import com.google.common.hash.Hashing;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.cql.ddl.SystemKeyspace;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Describe;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.RoleStatement;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed statement and its latest plan, which is made again whenever the schema has moved on. */
final class PreparedStatement implements Prepared {
    private static final int ID_BYTES = 16;

    private final Text text;
    private final ParsedStatement parsed;
    private final RequestKind kind;
    private final Planner planner;
    private volatile Planned planned;

    /** What a client sent. The keyspace is the session's. */
    record Text(@Nullable String keyspace, String cql) {}

    private record Planned(long schemaVersion, Plan plan) {}

    PreparedStatement(Text text, Planner planner, Schema schema) {
        this.parsed = CqlParser.parse(text.cql());
        this.kind = RequestKind.of(parsed.statement());
        this.text = text;
        this.planner = planner;
        this.planned = planFor(schema);
    }

    Plan plan(Schema schema) {
        Planned latest = planned;
        if (latest.schemaVersion() < schema.version()) {
            latest = planFor(schema);
            planned = latest;
        }
        return latest.plan();
    }

    private Planned planFor(Schema schema) {
        return new Planned(schema.version(), planner.plan(parsed, text.keyspace(), schema));
    }

    ParsedStatement parsed() {
        return parsed;
    }

    /** Whether it reads or writes rows. Nothing else is run often, and some of the rest holds passwords. */
    boolean isOnRows() {
        return !parsed.statement().tables().isEmpty();
    }

    /** Whether it may run by a schema that is out of date: it opts for that, or a driver needs it to connect. */
    boolean needsNoLease() {
        Statement statement = parsed.statement();
        if (statement instanceof Select select) {
            return select.allowStale() || SystemKeyspace.includes(select.table().keyspaceOr(text.keyspace()));
        }
        return statement instanceof Statement.Use || statement instanceof Describe;
    }

    String textWithoutSecrets() {
        return parsed.statement() instanceof RoleStatement ? "A statement about roles" : text.cql();
    }

    /** A rough count of the bytes that it keeps alive. */
    int weight() {
        return 2048 + 24 * text.cql().length();
    }

    @Override
    public byte[] id() {
        boolean qualified =
                isOnRows() && parsed.statement().tables().stream().allMatch(name -> name.keyspace() != null);
        String keyspace = qualified || text.keyspace() == null ? "" : text.keyspace();
        return Arrays.copyOf(
                Hashing.sha256()
                        .hashUnencodedChars(keyspace + '\0' + text.cql())
                        .asBytes(),
                ID_BYTES);
    }

    @Override
    public RequestKind kind() {
        return kind;
    }

    @Override
    public List<ColumnSpec> variables() {
        return planned.plan().variables();
    }

    @Override
    public List<Integer> partitionKeyVariables() {
        return planned.plan().partitionKeyVariables();
    }

    @Override
    public List<ColumnSpec> columns() {
        return planned.plan().columns();
    }

    @Override
    public boolean isPageable() {
        return planned.plan().isPageable();
    }
}
