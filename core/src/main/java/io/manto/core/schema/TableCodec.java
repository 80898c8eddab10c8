package io.manto.core.schema;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.PredicateCodec;
import io.manto.core.type.TypeCodec;

/** The stored form of a table, with its columns, indexes and view definition. */
final class TableCodec {
    private TableCodec() {}

    static void write(ByteWriter out, Table table) {
        out.writeString(table.keyspace())
                .writeString(table.name())
                .writeVarint(table.storageId())
                .writeList(table.columns(), TableCodec::writeColumn)
                .writeList(table.droppedColumns(), TableCodec::writeColumn)
                .writeList(table.indexes(), TableCodec::writeIndex)
                .writeMap(table.options().scalars(), ByteWriter::writeString)
                .writeMap(table.options().maps(), (each, map) -> each.writeMap(map, ByteWriter::writeString));
        ViewDefinition view = table.view();
        out.writeBoolean(view != null);
        if (view != null) {
            writeView(out, view);
        }
    }

    static Table read(int id, ByteReader in) {
        return Table.builder(id, in.readString(), in.readString())
                .storageId(in.readVarint())
                .columns(in.readList(TableCodec::readColumn))
                .droppedColumns(in.readList(TableCodec::readColumn))
                .indexes(in.readList(TableCodec::readIndex))
                .options(new TableOptions(
                        in.readMap(ByteReader::readString), in.readMap(each -> each.readMap(ByteReader::readString))))
                .view(in.readBoolean() ? readView(in) : null)
                .build();
    }

    private static void writeColumn(ByteWriter out, Column column) {
        TypeCodec.write(out.writeVarint(column.id()).writeString(column.name()), column.type());
        out.writeEnum(column.kind()).writeInt(column.position()).writeBoolean(column.descending());
    }

    private static Column readColumn(ByteReader in) {
        return new Column(
                in.readVarint(),
                in.readString(),
                TypeCodec.read(in),
                in.readEnum(Column.Kind.class),
                in.readInt(),
                in.readBoolean());
    }

    private static void writeIndex(ByteWriter out, Index index) {
        out.writeVarint(index.id())
                .writeVarint(index.storageId())
                .writeString(index.name())
                .writeEnum(index.kind())
                .writeVarint(index.columnId())
                .writeEnum(index.target())
                .writeEnum(index.spelling())
                .writeMap(index.options(), ByteWriter::writeString);
        index.folding().write(out);
        out.writeBoolean(index.substrings());
    }

    private static Index readIndex(ByteReader in) {
        return new Index(
                in.readVarint(),
                in.readVarint(),
                in.readString(),
                in.readEnum(Index.Kind.class),
                in.readVarint(),
                in.readEnum(Index.Target.class),
                in.readEnum(Index.Spelling.class),
                in.readMap(ByteReader::readString),
                Folding.read(in),
                in.readBoolean());
    }

    private static void writeView(ByteWriter out, ViewDefinition view) {
        out.writeVarint(view.baseTableId()).writeBoolean(view.allColumns()).writeString(view.whereClause());
        PredicateCodec.write(out, view.filter());
        out.writeBoolean(view.grouped())
                .writeList(
                        view.aggregates(),
                        (each, aggregate) -> aggregate.call().write(each.writeVarint(aggregate.columnId())));
    }

    private static ViewDefinition readView(ByteReader in) {
        return new ViewDefinition(
                in.readVarint(),
                in.readBoolean(),
                in.readString(),
                PredicateCodec.read(in),
                in.readBoolean(),
                in.readList(each -> new ViewDefinition.Aggregate(each.readVarint(), AggregateCall.read(each))));
    }
}
