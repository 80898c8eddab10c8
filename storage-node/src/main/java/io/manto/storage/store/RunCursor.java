package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks a run's blocks in place, and copies only keys. */
final class RunCursor extends LayerCursor {
    private static final Block NOWHERE = new Block(ByteBuffer.wrap(Bytes.EMPTY), 0, 0, 0);
    /** A join's seeks are mostly short, and a few steps cost less than a search. */
    private static final int STEPS_BEFORE_SEARCH = 3;

    private final Run run;
    private Block block = NOWHERE;
    private int ordinal = -1;
    private int offset;
    private int nextOffset;

    RunCursor(Run run) {
        this.run = run;
    }

    int blockOrdinal() {
        return ordinal;
    }

    int offset() {
        return offset;
    }

    /** How many of the block's entries come before this one. */
    int entriesBefore() {
        int present = offset;
        int entries = block.entriesBeforeRestartAt(present);
        nextOffset = block.restartAt(present);
        for (decode(); offset < present; decode()) {
            entries++;
        }
        return entries;
    }

    @Override
    boolean seek(byte[] target) {
        for (int step = 0; step < STEPS_BEFORE_SEARCH && nextOffset < block.entryBytes(); step++) {
            decode();
            if (compareTo(target) >= 0) {
                return true;
            }
        }
        if (!isInBlock(target)) {
            enter(run.blockFor(target));
        }
        nextOffset = Math.max(nextOffset, block.restartFor(target));
        while (next()) {
            if (compareTo(target) >= 0) {
                return true;
            }
        }
        return false;
    }

    private boolean isInBlock(byte[] target) {
        byte[] fence = run.fenceAfter(ordinal);
        return fence == null || Arrays.compareUnsigned(target, fence) < 0;
    }

    @Override
    boolean next() {
        if (nextOffset == block.entryBytes()) {
            if (ordinal + 1 == run.blockCount()) {
                return false;
            }
            enter(ordinal + 1);
        }
        decode();
        return true;
    }

    @Override
    boolean seekBelow(byte @Nullable [] target) {
        if (target != null) {
            enter(run.blockFor(target));
            if (seek(target)) {
                return previous();
            }
        }
        return moveToEndOf(run.blockCount() - 1);
    }

    @Override
    boolean previous() {
        if (offset == 0) {
            return moveToEndOf(ordinal - 1);
        }
        moveTo(ordinal, offset - 1);
        return true;
    }

    private boolean moveToEndOf(int blockOrdinal) {
        if (blockOrdinal >= 0) {
            moveTo(blockOrdinal, run.block(blockOrdinal).entryBytes() - 1);
        }
        return blockOrdinal >= 0;
    }

    /** To the entry that holds this byte of the block. */
    void moveTo(int blockOrdinal, int position) {
        moveBefore(blockOrdinal, run.block(blockOrdinal).restartAt(position));
        while (nextOffset <= position) {
            decode();
        }
    }

    /** So that the next entry is the restart at this offset. */
    void moveBefore(int blockOrdinal, int restartOffset) {
        enter(blockOrdinal);
        nextOffset = restartOffset;
    }

    /** To the next entry, if it starts below this offset of the block. */
    boolean nextBelow(int limit) {
        return nextOffset < limit && next();
    }

    private void enter(int blockOrdinal) {
        block = run.block(blockOrdinal);
        ordinal = blockOrdinal;
        nextOffset = 0;
    }

    private void decode() {
        int at = nextOffset;
        int shared = block.varintAt(at);
        at += Block.varintBytes(shared);
        int rest = block.varintAt(at);
        at += Block.varintBytes(rest);
        int lengthAndFlags = block.varintAt(at);
        at += Block.varintBytes(lengthAndFlags);
        resizeKey(shared + rest);
        block.bytes().get(at, key, shared, rest);
        valueLength = lengthAndFlags >>> Flags.BITS;
        flags = lengthAndFlags & Flags.MASK;
        offset = nextOffset;
        nextOffset = at + rest + valueLength;
    }

    @Override
    void copyValue(byte[] destination) {
        block.bytes().get(nextOffset - valueLength, destination, 0, valueLength);
    }
}
