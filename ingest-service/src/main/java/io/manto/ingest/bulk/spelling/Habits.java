package io.manto.ingest.bulk.spelling;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a file's spelling. Null leaves it to the file to show.
 *
 * @param zone of timestamps that name none
 */
public record Habits(
        @Nullable DateOrder dateOrder,
        @Nullable DateNumbers dateNumbers,
        @Nullable DecimalMark decimal,
        ZoneId zone) {
    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    /** What a bare number counts in a date or timestamp column. */
    public enum DateNumbers {
        MILLIS,
        SECONDS,
        /** Since 1970, like the two above. */
        DAYS,
        /** Days since 1899-12-30. */
        SPREADSHEET
    }

    public enum DecimalMark {
        POINT,
        COMMA
    }
}
