package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.OVERLOADED;

import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.core.error.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A file's characters. It stops at bytes that are not text, and before a parser holds more than a row's worth. */
final class TextInput extends Reader {
    /** Stands for bad bytes, so that their line can be named. Good text has it only as the second half of a pair. */
    private static final char UNDECODABLE = '\udfff';
    /** How far a parser may read past the row that it is on. */
    private static final int READ_AHEAD = 64 << 10;

    private static final int LARGE_ROW_CHARACTERS = 1 << 20;
    private static final Duration WAIT_FOR_LARGE_ROW = Duration.ofMinutes(5);

    private final Reader decoded;
    private final Charset encoding;
    private final boolean marked;
    private final Semaphore largeRows;

    private long line = 1;
    private long rowLine = 1;
    private long rowCharacters;
    private char previous;
    private boolean undecodable;
    private boolean holdsLargeRow;

    private TextInput(InputStream bytes, Charset encoding, boolean marked, Semaphore largeRows) {
        this.encoding = encoding;
        this.marked = marked;
        this.largeRows = largeRows;
        decoded = new InputStreamReader(
                bytes,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /**
     * @param encoding unless a byte-order mark says otherwise
     * @param largeRows a file takes a permit at its first large row, and keeps it, as its parser keeps the buffer
     * @param beforeWaiting runs when the next bytes have yet to arrive
     */
    static TextInput open(InputStream file, Charset encoding, Semaphore largeRows, Runnable beforeWaiting)
            throws IOException {
        InputStream watched = new FilterInputStream(file) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (in.available() == 0) {
                    beforeWaiting.run();
                }
                return in.read(buffer, offset, length);
            }
        };
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(watched)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        String named = bytes.getBOMCharsetName();
        return new TextInput(bytes, named == null ? encoding : Charset.forName(named), named != null, largeRows);
    }

    boolean hasByteOrderMark() {
        return marked;
    }

    /** The parser has let go of all before this line. */
    void rowRead(long nextLine) {
        rowLine = nextLine;
        rowCharacters = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = undecodable ? 0 : decoded.read(buffer, offset, Math.min(length, READ_AHEAD));
        int good = scan(buffer, offset, count);
        if (undecodable && good == 0) {
            throw INVALID.exception(
                    "Line %d is not %s text. Save the file as UTF-8, or give its encoding, as in --encoding windows-1252",
                    line, encoding.name());
        }
        rowCharacters += good;
        checkRowSize();
        return count < 0 ? count : good;
    }

    private int scan(char[] buffer, int offset, int count) {
        int good = 0;
        for (; good < count; good++) {
            char character = buffer[offset + good];
            if (character == UNDECODABLE && !Character.isHighSurrogate(previous)) {
                undecodable = true;
                break;
            }
            if (character == '\r' || (character == '\n' && previous != '\r')) {
                line++;
            }
            previous = character;
        }
        return good;
    }

    private void checkRowSize() {
        if (rowCharacters > Limits.FILE_ROW_CHARACTERS + READ_AHEAD) {
            throw INVALID.exception(
                    "Line %d: the row has over %d characters. Is a closing quote missing? If not, give the server more heap",
                    rowLine, Limits.FILE_ROW_CHARACTERS);
        }
        if (rowCharacters > LARGE_ROW_CHARACTERS && !holdsLargeRow) {
            holdsLargeRow = Uninterruptibles.tryAcquireUninterruptibly(largeRows, WAIT_FOR_LARGE_ROW);
            if (!holdsLargeRow) {
                throw OVERLOADED.exception("Line %d: too many files with large rows are being loaded", rowLine);
            }
        }
    }

    /** The bytes belong to the caller, and stay open. */
    @Override
    public void close() {
        if (holdsLargeRow) {
            holdsLargeRow = false;
            largeRows.release();
        }
    }
}
