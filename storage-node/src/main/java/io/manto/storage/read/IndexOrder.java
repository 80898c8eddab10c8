package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.index.IndexTerms;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import java.util.Arrays;
import java.util.Objects;

/** The order of ORDER BY an indexed column. A position in it is a row's term and then its key. */
record IndexOrder(Index index, Column column) {
    static IndexOrder of(Read read) {
        Index index = read.index(read.request().shape().orderIndex());
        return new IndexOrder(index, read.table().column(index.columnId()));
    }

    byte[] positionOf(Row row) {
        return Bytes.concat(
                IndexTerms.term(column, index, row.value(column)), row.key().bytes());
    }

    byte[] termOf(byte[] position) {
        return Arrays.copyOf(position, termEnd(position));
    }

    byte[] keyOf(byte[] position) {
        return Arrays.copyOfRange(position, termEnd(position), position.length);
    }

    private int termEnd(byte[] position) {
        try {
            return Objects.checkIndex(IndexTerms.skip(column, index, position, 0), position.length + 1);
        } catch (IndexOutOfBoundsException e) {
            throw new MantoException(ErrorCode.INVALID, "Invalid value for the paging state", e);
        }
    }
}
