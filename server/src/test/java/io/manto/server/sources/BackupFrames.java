package io.manto.server.sources;

import com.google.protobuf.ByteString;
import io.grpc.Channel;
import io.grpc.StatusException;
import io.manto.api.v1.BackupPiece;
import io.manto.api.v1.BackupRequest;
import io.manto.api.v1.BackupsGrpc;
import java.util.ArrayList;
import java.util.List;

/** A backup as a list of its frames, so that a test can make one that only a race would. */
final class BackupFrames {
    /** The frame that has the sources' positions. */
    static final int FIRST_SHARD = 1;

    private BackupFrames() {}

    static List<ByteString> backUp(Channel server) {
        List<ByteString> pieces = new ArrayList<>();
        BackupsGrpc.newBlockingStub(server)
                .backup(BackupRequest.getDefaultInstance())
                .forEachRemaining(piece -> pieces.add(piece.getData()));
        List<ByteString> frames = new ArrayList<>();
        for (ByteString rest = ByteString.copyFrom(pieces); !rest.isEmpty(); ) {
            int end = Integer.BYTES + rest.asReadOnlyByteBuffer().getInt();
            frames.add(rest.substring(0, end));
            rest = rest.substring(end);
        }
        return frames;
    }

    static void restore(Channel server, List<ByteString> frames) throws StatusException, InterruptedException {
        var call = BackupsGrpc.newBlockingV2Stub(server).restore();
        call.write(BackupPiece.newBuilder().setData(ByteString.copyFrom(frames)).build());
        call.halfClose();
        call.read();
    }
}
