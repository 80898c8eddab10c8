package io.manto.core.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to one column of a row. */
public sealed interface Edit {
    int columnId();

    /** Replaces the whole value, of any type, and with it all elements. Null deletes it, as {@code c = null} does. */
    record Assign(int columnId, byte @Nullable [] value) implements Edit {}

    /** {@code DELETE c}. Unlike assigning null, it also covers elements written with the same timestamp. */
    record Delete(int columnId) implements Edit {}

    /** Writes, or with null deletes, a set's element, a map's entry or a field. See {@link io.manto.core.row.Cell}. */
    record Put(int columnId, byte[] path, byte @Nullable [] value) implements Edit {}

    record Append(int columnId, List<byte[]> elements) implements Edit {}

    record Prepend(int columnId, List<byte[]> elements) implements Edit {}

    /** Writes, or with null deletes, a list's element. The command is refused if the list has no such element. */
    record SetAt(int columnId, int index, byte @Nullable [] value) implements Edit {}

    /** Deletes every element of a list that equals one of these. */
    record Discard(int columnId, List<byte[]> elements) implements Edit {}

    record Increment(int columnId, long delta) implements Edit {}
}
