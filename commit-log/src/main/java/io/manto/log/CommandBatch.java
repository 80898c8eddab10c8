package io.manto.log;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Command;
import io.manto.core.command.CommandCodec;
import io.manto.core.error.ErrorCode;
import java.util.List;

/**
 * The payload of one record of a shard's log: a format byte, the schema version, the time, and the commands.
 *
 * @param schemaVersion the highest against which any of the commands was checked
 * @param writerTimeMicros by the writer's clock, which may be wrong
 */
public record CommandBatch(long schemaVersion, long writerTimeMicros, List<Command> commands) {
    private static final int FORMAT = 1;
    private static final int HEADER_BYTES = 40;
    private static final int USUAL_COMMAND_BYTES = 256;

    public static CommandBatch decode(byte[] payload) {
        ByteReader in = new ByteReader(payload);
        int format = in.readByte();
        if (format != FORMAT) {
            throw ErrorCode.READ_FAILURE.exception(
                    "The log has a record of format %d, and this version of Manto reads format %d", format, FORMAT);
        }
        return new CommandBatch(in.readVarlong(), in.readLong(), in.readList(CommandCodec::read));
    }

    static byte[] encode(Command command) {
        ByteWriter out = new ByteWriter(USUAL_COMMAND_BYTES);
        CommandCodec.write(out, command);
        return out.toArray();
    }

    /** The payload for commands that their callers' threads have already encoded. */
    static byte[] pack(long schemaVersion, long writerTimeMicros, List<byte[]> commands) {
        int size = HEADER_BYTES;
        for (byte[] command : commands) {
            size += command.length;
        }
        return new ByteWriter(size)
                .writeByte(FORMAT)
                .writeVarint(schemaVersion)
                .writeLong(writerTimeMicros)
                .writeList(commands, ByteWriter::writeRaw)
                .toArray();
    }
}
