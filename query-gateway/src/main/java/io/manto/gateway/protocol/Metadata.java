package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants.DataType;
import com.datastax.oss.protocol.internal.response.result.RawType;
import com.datastax.oss.protocol.internal.response.result.RowsMetadata;
import com.google.common.primitives.Ints;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.gateway.engine.Prepared;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Statements, columns and types as the protocol describes them. */
final class Metadata {
    /** Version 4 has no code for a duration. Drivers know it by the name of Cassandra's class. */
    private static final RawType DURATION = new RawType.RawCustom("org.apache.cassandra.db.marshal.DurationType");

    private Metadata() {}

    static Message describe(Prepared statement) {
        return new com.datastax.oss.protocol.internal.response.result.Prepared(
                statement.id(),
                null,
                describe(statement.variables(), Ints.toArray(statement.partitionKeyVariables())),
                statement.columns().isEmpty()
                        ? new RowsMetadata(0, null, null, null)
                        : describe(statement.columns(), null));
    }

    static RowsMetadata describe(List<ColumnSpec> columns, int @Nullable [] partitionKey) {
        List<com.datastax.oss.protocol.internal.response.result.ColumnSpec> described = new ArrayList<>();
        for (ColumnSpec column : columns) {
            described.add(new com.datastax.oss.protocol.internal.response.result.ColumnSpec(
                    column.keyspace(), column.table(), column.name(), described.size(), describe(column.type())));
        }
        return new RowsMetadata(described, null, partitionKey, null);
    }

    private static RawType describe(CqlType type) {
        if (type instanceof ScalarType scalar) {
            return scalar == ScalarType.DURATION
                    ? DURATION
                    : Objects.requireNonNull(RawType.PRIMITIVES.get(code(scalar)));
        }
        List<RawType> parts = type.subtypes().stream().map(Metadata::describe).toList();
        if (type instanceof UserType user) {
            Map<String, RawType> fields = new LinkedHashMap<>();
            user.fieldNames().forEach(name -> fields.put(name, parts.get(fields.size())));
            return new RawType.RawUdt(user.keyspace(), user.name(), fields);
        }
        if (type instanceof TupleType) {
            return new RawType.RawTuple(parts);
        }
        if (type instanceof MapType) {
            return new RawType.RawMap(parts.get(0), parts.get(1));
        }
        return type instanceof SetType ? new RawType.RawSet(parts.get(0)) : new RawType.RawList(parts.get(0));
    }

    private static int code(ScalarType type) {
        return switch (type) {
            case ASCII -> DataType.ASCII;
            case BIGINT -> DataType.BIGINT;
            case BLOB -> DataType.BLOB;
            case BOOLEAN -> DataType.BOOLEAN;
            case COUNTER -> DataType.COUNTER;
            case DATE -> DataType.DATE;
            case DECIMAL -> DataType.DECIMAL;
            case DOUBLE -> DataType.DOUBLE;
            case DURATION -> DataType.DURATION;
            case FLOAT -> DataType.FLOAT;
            case INET -> DataType.INET;
            case INT -> DataType.INT;
            case SMALLINT -> DataType.SMALLINT;
            case TEXT -> DataType.VARCHAR;
            case TIME -> DataType.TIME;
            case TIMESTAMP -> DataType.TIMESTAMP;
            case TIMEUUID -> DataType.TIMEUUID;
            case TINYINT -> DataType.TINYINT;
            case UUID -> DataType.UUID;
            case VARINT -> DataType.VARINT;
        };
    }
}
