package io.manto.gateway.engine;

import com.google.common.collect.Lists;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.schema.SchemaObject;
import io.manto.core.schema.Table;
import io.manto.core.type.UserType;
import io.manto.cql.ddl.DdlResult.Change;
import io.manto.cql.ddl.DdlResult.Target;
import io.manto.gateway.engine.Result.SchemaChanged;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the versions of the schema, given in order, into the events that drivers listen for. */
final class SchemaEvents implements Consumer<Schema> {
    private final Consumer<SchemaChanged> listener;
    private @Nullable Schema previous;

    SchemaEvents(Consumer<SchemaChanged> listener) {
        this.listener = listener;
    }

    @Override
    public void accept(Schema schema) {
        Schema before = previous;
        previous = schema;
        if (before == null) {
            return;
        }
        SchemaChange change = SchemaChange.between(before, schema);
        for (SchemaObject written : change.written()) {
            SchemaObject old = before.object(written.id());
            if (old instanceof Keyspace was
                    && written instanceof Keyspace now
                    && !was.types().equals(now.types())) {
                tellOfTypes(was, now);
            } else {
                tell(old == null ? Change.CREATED : Change.UPDATED, written);
            }
        }
        Lists.reverse(change.removed()).forEach(id -> tell(Change.DROPPED, before.object(id)));
    }

    private void tell(Change change, @Nullable SchemaObject object) {
        if (object instanceof Keyspace keyspace) {
            listener.accept(new SchemaChanged(change, Target.KEYSPACE, keyspace.name(), ""));
        } else if (object instanceof Table table) {
            listener.accept(new SchemaChanged(change, Target.TABLE, table.keyspace(), table.name()));
        }
    }

    private void tellOfTypes(Keyspace before, Keyspace after) {
        for (UserType type : after.types()) {
            if (!before.types().contains(type)) {
                Change change = before.type(type.name()).isPresent() ? Change.UPDATED : Change.CREATED;
                listener.accept(new SchemaChanged(change, Target.TYPE, after.name(), type.name()));
            }
        }
        for (UserType type : before.types()) {
            if (after.type(type.name()).isEmpty()) {
                listener.accept(new SchemaChanged(Change.DROPPED, Target.TYPE, after.name(), type.name()));
            }
        }
    }
}
