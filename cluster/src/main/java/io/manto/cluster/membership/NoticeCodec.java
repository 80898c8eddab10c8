package io.manto.cluster.membership;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ShardHost;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The format of the membership log, which docs/formats.md describes. */
final class NoticeCodec {
    private static final int FORMAT = 1;
    private static final int HEARTBEAT = 0;
    private static final int PLACED = 1;
    private static final int RETIREMENT = 2;
    private static final int SUMMARY = 3;

    private NoticeCodec() {}

    static byte[] encode(Notice notice) {
        ByteWriter out = new ByteWriter().writeByte(FORMAT);
        if (notice instanceof Notice.Heartbeat beat) {
            writeMember(out.writeByte(HEARTBEAT), beat.member());
            writeReport(out, beat.report());
            out.writeBoolean(beat.last());
        } else if (notice instanceof Notice.Placed placed) {
            writePlacement(out.writeByte(PLACED), placed.placement());
        } else if (notice instanceof Notice.Retirement retirement) {
            out.writeByte(RETIREMENT).writeUuid(retirement.node());
            out.writeBoolean(retirement.wanted());
        } else if (notice instanceof Notice.Summary summary) {
            out.writeByte(SUMMARY).writeVarint(summary.offset());
            out.writeList(summary.roster().members().values(), NoticeCodec::writePresence);
            writePlacement(out, summary.roster().placement());
            out.writeVarint(summary.roster().schemaVersion());
        }
        return out.toArray();
    }

    /** Empty if this version of Manto did not write it. */
    static Optional<Notice> decode(byte[] payload) {
        try {
            ByteReader in = new ByteReader(payload);
            return in.readByte() == FORMAT ? Optional.of(read(in)) : Optional.empty();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Notice read(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case HEARTBEAT -> new Notice.Heartbeat(readMember(in), readReport(in), in.readBoolean());
            case PLACED -> new Notice.Placed(readPlacement(in));
            case RETIREMENT -> new Notice.Retirement(in.readUuid(), in.readBoolean());
            case SUMMARY -> new Notice.Summary(in.readVarlong(), readRoster(in));
            default -> throw ByteReader.unknownTag("notice", tag);
        };
    }

    private static Roster readRoster(ByteReader in) {
        return new Roster(
                Maps.uniqueIndex(in.readList(NoticeCodec::readPresence), Presence::id),
                readPlacement(in),
                in.readVarlong());
    }

    private static void writePresence(ByteWriter out, Presence presence) {
        writeMember(out, presence.member());
        writeReport(out, presence.report());
        out.writeVarint(presence.beats())
                .writeVarint(presence.silentMillis())
                .writeBoolean(presence.left())
                .writeBoolean(presence.retiring())
                .writeList(
                        presence.stoppages().millis().entrySet(),
                        (entry, stop) -> entry.writeVarint(stop.getKey()).writeVarint(stop.getValue()));
    }

    private static Presence readPresence(ByteReader in) {
        return new Presence(
                readMember(in),
                readReport(in),
                in.readVarlong(),
                in.readVarlong(),
                in.readBoolean(),
                in.readBoolean(),
                new Stoppages(ImmutableMap.copyOf(in.<Map.Entry<Integer, Long>>readList(
                        stop -> Map.entry(stop.readVarint(), stop.readVarlong())))));
    }

    private static void writeMember(ByteWriter out, Member member) {
        out.writeUuid(member.id());
        out.writeString(member.name()).writeUuid(member.token());
        out.writeList(member.roles(), ByteWriter::writeEnum)
                .writeString(member.address().map(HostAndPort::toString).orElse(null))
                .writeString(member.cqlAddress().map(HostAndPort::toString).orElse(null))
                .writeVarint(member.policy().replicas())
                .writeVarint(member.policy().replaceAfterMillis());
    }

    private static Member readMember(ByteReader in) {
        return new Member(
                in.readUuid(),
                in.readString(),
                in.readUuid(),
                Sets.immutableEnumSet(in.<Role>readList(role -> role.readEnum(Role.class))),
                Optional.ofNullable(in.readNullableString()).map(HostAndPort::fromString),
                Optional.ofNullable(in.readNullableString()).map(HostAndPort::fromString),
                new Member.Policy(in.readVarint(), in.readVarlong()));
    }

    private static void writeReport(ByteWriter out, Report report) {
        out.writeVarint(report.schemaVersion()).writeVarint(report.replicas().size());
        report.replicas()
                .forEach((shard, replica) -> out.writeVarint(shard)
                        .writeEnum(replica.state().phase())
                        .writeString(replica.state().detail())
                        .writeVarint(replica.progress().appliedOffset())
                        .writeVarint(replica.progress().lagMillis()));
    }

    private static Report readReport(ByteReader in) {
        long schemaVersion = in.readVarlong();
        Map<Integer, Report.Replica> replicas = new TreeMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            replicas.put(
                    in.readVarint(),
                    new Report.Replica(
                            new ReplicaState(in.readEnum(ReplicaState.Phase.class), in.readString()),
                            new ShardHost.Progress(in.readVarlong(), in.readVarlong())));
        }
        return new Report(schemaVersion, replicas);
    }

    private static void writePlacement(ByteWriter out, Placement placement) {
        out.writeVarint(placement.epoch())
                .writeList(
                        placement.shards(),
                        (entry, shard) -> entry.writeList(shard.holders(), ByteWriter::writeUuid)
                                .writeList(shard.leaving(), ByteWriter::writeUuid));
    }

    private static Placement readPlacement(ByteReader in) {
        return new Placement(
                in.readVarlong(),
                in.readList(shard -> new Placement.Assignment(
                        shard.readList(ByteReader::readUuid), shard.readList(ByteReader::readUuid))));
    }
}
