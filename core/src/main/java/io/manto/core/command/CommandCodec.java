package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;

/** The stored form of commands, inside a log record that carries the format's version. A tag never changes its meaning. */
public final class CommandCodec {
    private static final int WRITE = 0;
    private static final int DELIVER = 1;
    private static final int TICK = 2;
    private static final int TRIM = 3;
    private static final int BUILD = 4;
    private static final int PLACE_BOOKMARKS = 5;
    private static final int PIN = 6;
    private static final int PAUSE_BATCHES = 7;

    private CommandCodec() {}

    public static void write(ByteWriter out, Command command) {
        if (command instanceof Command.Write write) {
            out.writeByte(WRITE)
                    .writeList(write.mutations(), MutationCodec::write)
                    .writeList(write.conditions(), ConditionCodec::write)
                    .writeList(write.forwarded(), MutationCodec::write);
        } else if (command instanceof Command.Deliver deliver) {
            out.writeByte(DELIVER)
                    .writeString(deliver.stream())
                    .writeList(deliver.parcels(), CommandCodec::writeParcel);
        } else if (command instanceof Command.Tick) {
            out.writeByte(TICK);
        } else if (command instanceof Command.Trim trim) {
            out.writeByte(TRIM).writeEnum(trim.feed()).writeVarint(trim.sequence());
        } else if (command instanceof Command.Build build) {
            out.writeByte(BUILD).writeVarint(build.storageId());
        } else if (command instanceof Command.PlaceBookmarks place) {
            out.writeByte(PLACE_BOOKMARKS).writeVarint(place.sourceId()).writeList(place.bookmarks(), Bookmark::write);
        } else if (command instanceof Command.Pin pin) {
            out.writeByte(PIN).writeString(pin.holder()).writeLong(pin.offset());
            out.writeBoolean(pin.onDisk()).writeVarint(pin.leaseSeconds());
        } else if (command instanceof Command.PauseBatches pause) {
            out.writeByte(PAUSE_BATCHES).writeBoolean(pause.paused());
        }
    }

    public static Command read(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case WRITE ->
                new Command.Write(
                        in.readList(MutationCodec::read),
                        in.readList(ConditionCodec::read),
                        in.readList(MutationCodec::read));
            case DELIVER -> new Command.Deliver(in.readString(), in.readList(CommandCodec::readParcel));
            case TICK -> new Command.Tick();
            case TRIM -> new Command.Trim(in.readEnum(Feed.class), in.readVarlong());
            case BUILD -> new Command.Build(in.readVarint());
            case PLACE_BOOKMARKS -> new Command.PlaceBookmarks(in.readVarint(), in.readList(Bookmark::read));
            case PIN -> new Command.Pin(in.readString(), in.readLong(), in.readBoolean(), in.readVarint());
            case PAUSE_BATCHES -> new Command.PauseBatches(in.readBoolean());
            default -> throw ByteReader.unknownTag("command", tag);
        };
    }

    private static void writeParcel(ByteWriter out, Parcel parcel) {
        DerivedWriteCodec.write(out.writeVarint(parcel.sequence()).writeVarint(parcel.ordinal()), parcel.write());
    }

    private static Parcel readParcel(ByteReader in) {
        return new Parcel(in.readVarlong(), in.readVarint(), DerivedWriteCodec.read(in));
    }
}
