package io.manto.delivery.check;

import java.util.Map;

/** One row of a view or one entry of an index, as it should be or as it was found. */
public interface Fact {
    int shard();

    byte[] key();

    /** Two facts with one key agree if these bytes do. */
    byte[] content();

    /** The key, for a person. */
    String name();

    /** The content, for a person, part by part. */
    Map<String, String> details();
}
