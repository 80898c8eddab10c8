package io.manto.gateway.ddl;

import com.google.common.collect.Lists;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.service.DerivedService;
import io.manto.core.service.Services;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Derived;
import io.manto.cql.syntax.Statement;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code CHECK INDEX} and {@code CHECK MATERIALIZED VIEW}: a row for each difference from the table. */
public record CheckPlan(DerivedService service, int storageId, long schemaVersion, List<ColumnSpec> columns)
        implements Plan {
    public static CheckPlan of(
            Statement.Check check, @Nullable String sessionKeyspace, Schema schema, Services services) {
        String keyspace = check.name().keyspaceOr(sessionKeyspace);
        String name = check.name().name();
        List<ColumnSpec> columns = Stream.of("difference", "key", "detail")
                .map(column -> new ColumnSpec(keyspace, name, column, ScalarType.TEXT))
                .toList();
        return check.kind() == Derived.INDEX
                ? new CheckPlan(
                        services.indexes(), index(schema, keyspace, name).storageId(), schema.version(), columns)
                : new CheckPlan(services.views(), view(schema, keyspace, name).storageId(), schema.version(), columns);
    }

    private static Index index(Schema schema, String keyspace, String name) {
        return Stream.ofNullable(schema.findTableOfIndex(keyspace, name))
                .flatMap(table -> table.indexes().stream())
                .filter(index -> index.name().equals(name))
                .findFirst()
                .orElseThrow(() -> ErrorCode.INVALID.exception("Index '%s.%s' doesn't exist", keyspace, name));
    }

    private static Table view(Schema schema, String keyspace, String name) {
        Table view = schema.findTable(keyspace, name);
        if (view == null || !view.isView()) {
            throw ErrorCode.INVALID.exception("Materialized view '%s.%s' doesn't exist", keyspace, name);
        }
        return view;
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        return service.check(storageId, schemaVersion)
                .thenApply(differences -> new Result.Rows(columns, Lists.transform(differences, CheckPlan::row), null));
    }

    private static byte[] @Nullable [] row(DerivedService.Difference difference) {
        return new byte[][] {
            Values.ofText(difference.kind().name().toLowerCase(Locale.ROOT)),
            Values.ofText(difference.key()),
            Values.ofText(difference.detail())
        };
    }
}
