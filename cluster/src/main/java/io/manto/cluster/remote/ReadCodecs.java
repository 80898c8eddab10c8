package io.manto.cluster.remote;

import io.manto.cluster.transport.Codec;
import io.manto.core.aggregate.AggregateCall;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyRange;
import io.manto.core.predicate.PredicateCodec;
import io.manto.core.read.FoundRow;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.row.Row;
import io.manto.core.row.RowCodec;
import java.util.BitSet;
import java.util.Optional;

/** Reads and their answers on the wire. */
final class ReadCodecs {
    private static final int TERM = 0;
    private static final int TERM_RANGE = 1;
    private static final int INTERSECTION = 2;
    private static final int UNION = 3;
    private static final int KEY = 4;

    static final Codec<Freshness> FRESHNESS = new Codec<>(
            (out, freshness) -> out.writeVarint(freshness.schemaVersion()).writeBoolean(freshness.allowStale()),
            in -> new Freshness(in.readVarlong(), in.readBoolean()));

    static final Codec<Row> ROW = new Codec<>(RowCodec::write, RowCodec::read);

    static final Codec<ReadRequest> REQUEST = new Codec<>(ReadCodecs::writeRequest, ReadCodecs::readRequest);

    static final Codec<ReadResult> RESULT = new Codec<>(
            (out, result) -> out.writeList(
                            result.rows(),
                            (entry, found) -> RowCodec.write(entry.writeBytes(found.position()), found.row()))
                    .writeBytes(result.resumeAfter())
                    .writeList(result.partials(), ByteWriter::writeBytes)
                    .writeVarint(result.entriesRead())
                    .writeVarint(result.rowsRead()),
            in -> new ReadResult(
                    in.readList(entry -> new FoundRow(entry.readBytes(), RowCodec.read(entry))),
                    in.readNullableBytes(),
                    in.readList(ByteReader::readBytes),
                    in.readVarlong(),
                    in.readVarlong()));

    static final Codec<TermLookup> LOOKUP = new Codec<>(
            (out, lookup) -> {
                FRESHNESS.write(out, lookup.freshness());
                lookup.keys().write(out.writeInt(lookup.storageId()).writeBytes(lookup.term()));
                out.writeInt(lookup.limit());
            },
            in -> new TermLookup(FRESHNESS.read(in), in.readInt(), in.readBytes(), KeyRange.read(in), in.readInt()));

    static final Codec<IndexStatistics> STATISTICS = new Codec<>(
            (out, statistics) -> out.writeVarint(statistics.entries())
                    .writeVarint(statistics.distinctTerms())
                    .writeList(
                            statistics.commonTerms(),
                            (entry, common) -> entry.writeBytes(common.term()).writeVarint(common.entries())),
            in -> new IndexStatistics(
                    in.readVarlong(),
                    in.readVarlong(),
                    in.readList(entry -> new IndexStatistics.CommonTerm(entry.readBytes(), entry.readVarlong()))));

    private static final Codec<Optional<IndexScan>> OPTIONAL_SCAN =
            new Codec<>(ReadCodecs::writeScan, ReadCodecs::readScan).optional();

    private static final Codec<Optional<BitSet>> COLUMNS = new Codec<BitSet>(
                    (out, columns) -> out.writeBytes(columns.toByteArray()), in -> BitSet.valueOf(in.readBytes()))
            .optional();

    private ReadCodecs() {}

    private static void writeRequest(ByteWriter out, ReadRequest request) {
        FRESHNESS.write(out, request.freshness());
        out.writeInt(request.storageId()).writeList(request.ranges(), (entry, range) -> range.write(entry));
        OPTIONAL_SCAN.write(out, Optional.ofNullable(request.scan()));
        PredicateCodec.write(out, request.filter());
        ReadRequest.Shape shape = request.shape();
        out.writeInt(shape.orderIndex())
                .writeBoolean(shape.reversed())
                .writeBoolean(shape.staticRows())
                .writeInt(shape.perPartitionLimit());
        ReadRequest.Window window = request.window();
        out.writeBytes(window.after()).writeInt(window.rowsInPartition()).writeInt(window.limit());
        out.writeList(request.aggregates(), (entry, call) -> call.write(entry));
        COLUMNS.write(out, Optional.ofNullable(request.columns()));
    }

    private static ReadRequest readRequest(ByteReader in) {
        return new ReadRequest(
                FRESHNESS.read(in),
                in.readInt(),
                in.readList(KeyRange::read),
                OPTIONAL_SCAN.read(in).orElse(null),
                PredicateCodec.read(in),
                new ReadRequest.Shape(in.readInt(), in.readBoolean(), in.readBoolean(), in.readInt()),
                new ReadRequest.Window(in.readNullableBytes(), in.readInt(), in.readInt()),
                in.readList(AggregateCall::read),
                COLUMNS.read(in).orElse(null));
    }

    private static void writeScan(ByteWriter out, IndexScan scan) {
        if (scan instanceof IndexScan.Term term) {
            out.writeByte(TERM).writeInt(term.storageId()).writeBytes(term.term());
        } else if (scan instanceof IndexScan.TermRange range) {
            range.terms().write(out.writeByte(TERM_RANGE).writeInt(range.storageId()));
        } else if (scan instanceof IndexScan.Key key) {
            out.writeByte(KEY).writeBytes(key.prefix());
        } else if (scan instanceof IndexScan.Intersection intersection) {
            out.writeByte(INTERSECTION).writeList(intersection.parts(), ReadCodecs::writeScan);
        } else {
            out.writeByte(UNION).writeList(((IndexScan.Union) scan).parts(), ReadCodecs::writeScan);
        }
    }

    private static IndexScan readScan(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case TERM -> new IndexScan.Term(in.readInt(), in.readBytes());
            case TERM_RANGE -> new IndexScan.TermRange(in.readInt(), KeyRange.read(in));
            case KEY -> new IndexScan.Key(in.readBytes());
            case INTERSECTION -> new IndexScan.Intersection(in.readList(ReadCodecs::readScan));
            case UNION -> new IndexScan.Union(in.readList(ReadCodecs::readScan));
            default -> throw ByteReader.unknownTag("scan", tag);
        };
    }
}
