package io.manto.delivery.check;

import io.manto.core.command.Feed;
import io.manto.core.command.OutboxEntry;
import io.manto.core.schema.Schema;
import io.manto.delivery.Mapper;

/** What a check has to know of views, or of indexes. */
public interface Checked {
    Feed feed();

    /** Maps the feed's entries as its delivery does. */
    Mapper<OutboxEntry> newMapper();

    /** Whether it is written through the feed, rather than by the shard that has the table's rows. */
    boolean isDelivered(Schema schema, int storageId);

    Audit audit(Schema schema, int storageId);
}
