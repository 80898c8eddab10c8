package io.manto.gateway.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;

/** Statements by their ids, for clients that prepare, and by their text, for those that repeat themselves. */
final class StatementCache {
    private final Planner planner;
    private final Cache<ByteBuffer, PreparedStatement> byId = boundedCache(Limits.PREPARED_CACHE_BYTES);
    private final Cache<PreparedStatement.Text, PreparedStatement> byText =
            boundedCache(Limits.PREPARED_CACHE_BYTES / 4);

    StatementCache(Planner planner) {
        this.planner = planner;
    }

    private static <K> Cache<K, PreparedStatement> boundedCache(int bytes) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(bytes)
                .<K, PreparedStatement>weigher((key, statement) -> statement.weight())
                .build();
    }

    PreparedStatement prepare(PreparedStatement.Text text, Schema schema) {
        PreparedStatement statement = byText.getIfPresent(text);
        if (statement != null) {
            statement.plan(schema);
            return statement;
        }
        statement = new PreparedStatement(text, planner, schema);
        // Text with its values written in seldom comes again, and would only push out text that does.
        if (statement.isOnRows() && statement.parsed().bindMarkers() > 0) {
            byText.put(text, statement);
        }
        return statement;
    }

    PreparedStatement register(PreparedStatement.Text text, Schema schema) {
        PreparedStatement statement = new PreparedStatement(text, planner, schema);
        byId.put(ByteBuffer.wrap(statement.id()), statement);
        return statement;
    }

    /** A statement whose table has gone, or whose variables now have other types, must be prepared again. */
    PreparedStatement find(byte[] id, Schema schema) {
        ByteBuffer key = ByteBuffer.wrap(id);
        PreparedStatement statement = byId.getIfPresent(key);
        if (statement == null || !stillFits(statement, schema)) {
            byId.invalidate(key);
            throw ErrorCode.UNPREPARED.exception(
                    "Prepared query with ID %s not found (it was never prepared on this gateway, has made way for others, or is out of date)",
                    HexFormat.of().formatHex(id, 0, Math.min(id.length, 32)));
        }
        return statement;
    }

    private static boolean stillFits(PreparedStatement statement, Schema schema) {
        List<ColumnSpec> promised = statement.variables();
        try {
            return statement.plan(schema).variables().equals(promised);
        } catch (MantoException e) {
            return false;
        }
    }
}
