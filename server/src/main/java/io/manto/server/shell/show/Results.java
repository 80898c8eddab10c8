package io.manto.server.shell.show;

import io.manto.api.v1.Row;
import java.util.List;

/** One way to show a statement's rows. */
public interface Results {
    void show(List<Row> page);

    /** Returns a few words to put below the rows, or none. */
    default String finish() {
        return "";
    }
}
