package io.manto.core.predicate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import java.util.List;

/** The stored form of a predicate, inside records that carry their own version. A code never changes its meaning. */
public final class PredicateCodec {
    private static final int AND = 0;
    private static final int OR = 1;
    private static final int NOT_NULL = 2;
    private static final int COMPARISON = 3;
    private static final int IN = 4;
    private static final int CONTAINS = 5;
    private static final int CONTAINS_KEY = 6;
    private static final int MAP_ENTRY = 7;
    private static final int LIKE = 8;
    private static final int TUPLE_COMPARISON = 9;
    private static final int TOKEN = 10;

    /** An operator's code is its position here. */
    private static final List<Operator> OPERATORS = List.of(
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL);

    private PredicateCodec() {}

    public static void write(ByteWriter out, Predicate predicate) {
        if (predicate instanceof Predicate.And and) {
            out.writeByte(AND).writeList(and.parts(), PredicateCodec::write);
        } else if (predicate instanceof Predicate.Or or) {
            out.writeByte(OR).writeList(or.parts(), PredicateCodec::write);
        } else if (predicate instanceof Predicate.TupleComparison tuple) {
            out.writeByte(TUPLE_COMPARISON)
                    .writeList(tuple.columnIds(), (writer, id) -> writer.writeVarint(id))
                    .writeByte(OPERATORS.indexOf(tuple.operator()))
                    .writeList(tuple.values(), ByteWriter::writeBytes);
        } else if (predicate instanceof Predicate.Token token) {
            out.writeByte(TOKEN).writeByte(OPERATORS.indexOf(token.operator())).writeLong(token.token());
        } else {
            writeOnColumn(out, (Predicate.OnColumn) predicate);
        }
    }

    private static void writeOnColumn(ByteWriter out, Predicate.OnColumn predicate) {
        int column = predicate.columnId();
        if (predicate instanceof Predicate.Comparison comparison) {
            out.writeByte(COMPARISON).writeVarint(column).writeByte(OPERATORS.indexOf(comparison.operator()));
            comparison.folding().write(out.writeBytes(comparison.value()));
        } else if (predicate instanceof Predicate.In in) {
            out.writeByte(IN).writeVarint(column).writeBoolean(in.negated());
            in.folding().write(out.writeList(in.values(), ByteWriter::writeBytes));
        } else if (predicate instanceof Predicate.Contains contains) {
            contains.folding().write(out.writeByte(CONTAINS).writeVarint(column).writeBytes(contains.value()));
        } else if (predicate instanceof Predicate.ContainsKey contains) {
            contains.folding()
                    .write(out.writeByte(CONTAINS_KEY).writeVarint(column).writeBytes(contains.key()));
        } else if (predicate instanceof Predicate.MapEntry entry) {
            out.writeByte(MAP_ENTRY).writeVarint(column).writeBytes(entry.key()).writeBytes(entry.value());
        } else if (predicate instanceof Predicate.Like like) {
            out.writeByte(LIKE).writeVarint(column).writeBoolean(like.anyBefore());
            like.folding().write(out.writeBytes(like.text()).writeBoolean(like.anyAfter()));
        } else {
            out.writeByte(NOT_NULL).writeVarint(column);
        }
    }

    public static Predicate read(ByteReader in) {
        int code = in.readByte();
        return switch (code) {
            case AND -> new Predicate.And(in.readList(PredicateCodec::read));
            case OR -> new Predicate.Or(in.readList(PredicateCodec::read));
            case NOT_NULL -> new Predicate.NotNull(in.readVarint());
            case COMPARISON ->
                new Predicate.Comparison(in.readVarint(), readOperator(in), in.readBytes(), Folding.read(in));
            case IN ->
                new Predicate.In(
                        in.readVarint(), in.readBoolean(), in.readList(ByteReader::readBytes), Folding.read(in));
            case CONTAINS -> new Predicate.Contains(in.readVarint(), in.readBytes(), Folding.read(in));
            case CONTAINS_KEY -> new Predicate.ContainsKey(in.readVarint(), in.readBytes(), Folding.read(in));
            case MAP_ENTRY -> new Predicate.MapEntry(in.readVarint(), in.readBytes(), in.readBytes());
            case LIKE ->
                new Predicate.Like(
                        in.readVarint(), in.readBoolean(), in.readBytes(), in.readBoolean(), Folding.read(in));
            case TUPLE_COMPARISON ->
                new Predicate.TupleComparison(
                        in.readList(ByteReader::readVarint), readOperator(in), in.readList(ByteReader::readBytes));
            case TOKEN -> new Predicate.Token(readOperator(in), in.readLong());
            default -> throw new IllegalArgumentException("Unknown predicate code " + code);
        };
    }

    private static Operator readOperator(ByteReader in) {
        return OPERATORS.get(in.readByte());
    }
}
