package io.manto.gateway.system;

import static io.manto.core.type.ScalarType.TEXT;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.Values;
import io.manto.cql.ddl.SystemKeyspace;
import io.manto.cql.describe.Describer;
import io.manto.cql.syntax.Describe;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs a DESCRIBE. Its paging state is a schema version and a row number. */
record DescribePlan(Describe statement, @Nullable String keyspace, Schema schema, Topology topology) implements Plan {
    private static final CqlType OWNERS = new MapType(TEXT, new ListType(TEXT, true), false);
    private static final List<ColumnSpec> ELEMENTS = textColumns("keyspace_name", "type", "name", "create_statement");
    private static final List<ColumnSpec> NAMES = ELEMENTS.subList(0, 3);
    private static final List<ColumnSpec> CLUSTER = textColumns("cluster", "partitioner", "snitch");
    private static final List<ColumnSpec> CLUSTER_AND_RANGES = ImmutableList.<ColumnSpec>builder()
            .addAll(CLUSTER)
            .add(column("range_ownership", OWNERS))
            .build();

    @Override
    public List<ColumnSpec> columns() {
        if (statement instanceof Describe.Cluster) {
            return keyspace == null || SystemKeyspace.includes(keyspace) ? CLUSTER : CLUSTER_AND_RANGES;
        }
        return statement instanceof Describe.Listing ? NAMES : ELEMENTS;
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        List<List<Object>> all = statement instanceof Describe.Cluster ? List.of(cluster()) : descriptions();
        int from = start(options.pagingState(), all.size());
        int to = options.pageSize() < 1 ? all.size() : from + Math.min(options.pageSize(), all.size() - from);
        byte[] state = to == all.size() ? null : Bytes.concat(Values.ofLong(schema.version()), Values.ofInt(to));
        return CompletableFuture.completedFuture(new Result.Rows(
                columns(), all.subList(from, to).stream().map(this::encode).toList(), state));
    }

    private List<List<Object>> descriptions() {
        return Describer.describe(statement, keyspace, schema).stream()
                .map(each -> List.<Object>of(each.keyspace(), each.type(), each.name(), each.createStatement()))
                .toList();
    }

    private List<Object> cluster() {
        Map<String, List<String>> owners = new HashMap<>();
        topology.all()
                .forEach(gateway -> gateway.tokens()
                        .forEach(token ->
                                owners.put(token, List.of(gateway.address().toString()))));
        return List.of(ClusterTables.CLUSTER_NAME, ClusterTables.PARTITIONER, "SimpleSnitch", owners);
    }

    private int start(byte @Nullable [] state, int rows) {
        if (state == null) {
            return 0;
        }
        int start = state.length == Long.BYTES + Integer.BYTES ? Bytes.intAt(state, Long.BYTES) : -1;
        if (start >= 0 && Bytes.longAt(state, 0) != schema.version()) {
            throw ErrorCode.INVALID.exception(
                    "The schema has changed since the previous page of the DESCRIBE statement result.");
        }
        if (start < 0 || start > rows) {
            throw ErrorCode.INVALID.exception("Invalid paging state");
        }
        return start;
    }

    private byte[][] encode(List<Object> values) {
        return Streams.zip(columns().stream(), values.stream(), (column, value) -> Cells.encode(column.type(), value))
                .toArray(byte[][]::new);
    }

    private static List<ColumnSpec> textColumns(String... names) {
        return Arrays.stream(names).map(name -> column(name, TEXT)).toList();
    }

    private static ColumnSpec column(String name, CqlType type) {
        return new ColumnSpec("system_schema", "describe", name, type);
    }
}
