package io.manto.core.type;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import java.util.List;

/** The stored form of a type, inside records that carry their own version. A code never changes its meaning. */
public final class TypeCodec {
    /** A scalar's code is its position here, so new ones go at the end. */
    private static final List<ScalarType> SCALARS = List.of(
            ScalarType.ASCII,
            ScalarType.BIGINT,
            ScalarType.BLOB,
            ScalarType.BOOLEAN,
            ScalarType.COUNTER,
            ScalarType.DATE,
            ScalarType.DECIMAL,
            ScalarType.DOUBLE,
            ScalarType.DURATION,
            ScalarType.FLOAT,
            ScalarType.INET,
            ScalarType.INT,
            ScalarType.SMALLINT,
            ScalarType.TEXT,
            ScalarType.TIME,
            ScalarType.TIMESTAMP,
            ScalarType.TIMEUUID,
            ScalarType.TINYINT,
            ScalarType.UUID,
            ScalarType.VARINT);

    private static final int LIST = 64;
    private static final int SET = 65;
    private static final int MAP = 66;
    private static final int TUPLE = 67;
    private static final int USER = 68;

    private TypeCodec() {}

    public static void write(ByteWriter out, CqlType type) {
        if (type instanceof ScalarType scalar) {
            out.writeByte(SCALARS.indexOf(scalar));
        } else if (type instanceof ListType list) {
            write(out.writeByte(LIST), list.element());
            out.writeBoolean(list.frozen());
        } else if (type instanceof SetType set) {
            write(out.writeByte(SET), set.element());
            out.writeBoolean(set.frozen());
        } else if (type instanceof MapType map) {
            write(out.writeByte(MAP), map.key());
            write(out, map.value());
            out.writeBoolean(map.frozen());
        } else if (type instanceof UserType user) {
            out.writeByte(USER)
                    .writeString(user.keyspace())
                    .writeString(user.name())
                    .writeList(user.fieldNames(), ByteWriter::writeString)
                    .writeList(user.fieldTypes(), TypeCodec::write)
                    .writeBoolean(user.frozen());
        } else {
            out.writeByte(TUPLE).writeList(type.subtypes(), TypeCodec::write);
        }
    }

    public static CqlType read(ByteReader in) {
        int code = in.readByte();
        return switch (code) {
            case LIST -> new ListType(read(in), in.readBoolean());
            case SET -> new SetType(read(in), in.readBoolean());
            case MAP -> new MapType(read(in), read(in), in.readBoolean());
            case TUPLE -> new TupleType(in.readList(TypeCodec::read));
            case USER ->
                new UserType(
                        in.readString(),
                        in.readString(),
                        in.readList(ByteReader::readString),
                        in.readList(TypeCodec::read),
                        in.readBoolean());
            default -> SCALARS.get(code);
        };
    }
}
