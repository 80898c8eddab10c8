package io.manto.core.schema;

import com.google.common.collect.ImmutableSet;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.error.ErrorCode;
import io.manto.core.type.TypeCodec;
import io.manto.core.type.UserType;
import java.util.List;

/** The stored form of the schema log's records. A tag never changes its meaning. */
public final class SchemaCodec {
    private static final int FORMAT_VERSION = 1;

    private static final int KEYSPACE = 0;
    private static final int TABLE = 1;
    private static final int SOURCE = 2;
    private static final int ROLE = 3;

    private SchemaCodec() {}

    public static byte[] encode(SchemaChange change) {
        return new ByteWriter()
                .writeByte(FORMAT_VERSION)
                .writeVarint(change.baseVersion())
                .writeVarint(change.nextId())
                .writeList(change.written(), SchemaCodec::writeObject)
                .writeList(change.removed(), (out, id) -> out.writeVarint(id))
                .toArray();
    }

    public static SchemaChange decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        int version = in.readByte();
        if (version != FORMAT_VERSION) {
            throw ErrorCode.INTERNAL.exception(
                    "The schema log has a record of format %d, and this release reads format %d",
                    version, FORMAT_VERSION);
        }
        return new SchemaChange(
                in.readVarlong(),
                in.readVarint(),
                in.readList(SchemaCodec::readObject),
                in.readList(ByteReader::readVarint));
    }

    private static void writeObject(ByteWriter out, SchemaObject object) {
        out.writeVarint(object.id());
        if (object instanceof Keyspace keyspace) {
            out.writeByte(KEYSPACE)
                    .writeString(keyspace.name())
                    .writeMap(keyspace.replication(), ByteWriter::writeString);
            out.writeBoolean(keyspace.durableWrites()).writeList(keyspace.types(), TypeCodec::write);
        } else if (object instanceof Table table) {
            TableCodec.write(out.writeByte(TABLE), table);
        } else if (object instanceof Source source) {
            out.writeByte(SOURCE)
                    .writeString(source.keyspace())
                    .writeString(source.name())
                    .writeString(source.topic());
            out.writeVarint(source.tableId()).writeEnum(source.format()).writeString(source.lastTruncation());
        } else if (object instanceof Role role) {
            writeRole(out.writeByte(ROLE), role);
        }
    }

    private static void writeRole(ByteWriter out, Role role) {
        out.writeString(role.name()).writeString(role.passwordHash());
        out.writeBoolean(role.login()).writeBoolean(role.superuser());
        out.writeList(List.copyOf(role.memberOf()), (each, id) -> each.writeVarint(id));
        out.writeList(
                List.copyOf(role.grants()),
                (each, grant) -> each.writeEnum(grant.permission())
                        .writeEnum(grant.on().kind())
                        .writeVarint(grant.on().id()));
    }

    private static Role readRole(int id, ByteReader in) {
        return new Role(
                id,
                in.readString(),
                in.readNullableString(),
                in.readBoolean(),
                in.readBoolean(),
                ImmutableSet.copyOf(in.readList(ByteReader::readVarint)),
                ImmutableSet.copyOf(in.readList(SchemaCodec::readGrant)));
    }

    private static Role.Grant readGrant(ByteReader in) {
        return new Role.Grant(
                in.readEnum(Permission.class), new Securable(in.readEnum(Securable.Kind.class), in.readVarint()));
    }

    private static SchemaObject readObject(ByteReader in) {
        int id = in.readVarint();
        int tag = in.readByte();
        return switch (tag) {
            case KEYSPACE ->
                new Keyspace(
                        id, in.readString(), in.readMap(ByteReader::readString), in.readBoolean(), in.readList(each ->
                                (UserType) TypeCodec.read(each)));
            case TABLE -> TableCodec.read(id, in);
            case SOURCE ->
                new Source(
                        id,
                        in.readString(),
                        in.readString(),
                        in.readString(),
                        in.readVarint(),
                        in.readEnum(Source.Format.class),
                        in.readNullableString());
            case ROLE -> readRole(id, in);
            default -> throw ByteReader.unknownTag("schema object", tag);
        };
    }
}
