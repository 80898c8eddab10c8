package io.manto.cql.select;

import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.type.Composites;
import io.manto.core.type.ListType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.UserType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** WRITETIME, MAXWRITETIME and TTL. Of a column of elements, the first and last give a list with one for each. */
enum CellMetadata {
    WRITETIME(ScalarType.BIGINT),
    MAXWRITETIME(ScalarType.BIGINT),
    TTL(ScalarType.INT);

    private final ScalarType type;

    CellMetadata(ScalarType type) {
        this.type = type;
    }

    /**
     * The cells that are asked about.
     *
     * @param value the column, or the part of it that is named
     * @param paths the part's paths, if it is one
     * @param single whether the part is one element or field
     */
    record Target(Column column, Selector value, Parts.@Nullable Bounds paths, boolean single) {
        List<Cell> liveCells(Selector.Input input) {
            Row row = input.row();
            if (row == null || value.evaluate(input) == null) {
                return List.of();
            }
            Stream<Cell> live = row.cells(column.id()).stream().filter(Cell::isLive);
            if (paths != null && column.type().isMultiCell()) {
                Predicate<byte[]> wanted = paths.bind(input);
                live = live.filter(cell -> wanted.test(Objects.requireNonNull(cell.path())));
            }
            return live.toList();
        }
    }

    static Optional<CellMetadata> named(Name function) {
        return Arrays.stream(values())
                .filter(each -> function.keyspace() == null && each.toString().equals(function.name()))
                .findFirst();
    }

    Selector of(Target target) {
        if (target.column().isPrimaryKey()) {
            throw ErrorCode.INVALID.exception(
                    "Cannot use selection function %s on PRIMARY KEY part %s",
                    this, target.column().name());
        }
        if (this == MAXWRITETIME || target.single() || !target.column().type().isMultiCell()) {
            return new Selector(
                    type,
                    input -> target.liveCells(input).stream()
                            .max(Comparator.comparingLong(Cell::timestamp))
                            .map(cell -> of(cell, input))
                            .orElse(null));
        }
        return new Selector(new ListType(type, true), input -> ofEach(target, input));
    }

    private byte @Nullable [] ofEach(Target target, Selector.Input input) {
        List<Cell> cells = target.liveCells(input);
        if (cells.isEmpty()) {
            return null;
        }
        List<byte @Nullable []> each = new ArrayList<>();
        if (target.column().type() instanceof UserType userType) {
            each.addAll(Collections.nCopies(userType.fieldTypes().size(), null));
            cells.forEach(cell -> each.set(Values.toInt(Objects.requireNonNull(cell.path())), of(cell, input)));
        } else {
            cells.forEach(cell -> each.add(of(cell, input)));
        }
        // A list cannot be packed with nulls in it, but has the form of a count and then fields.
        return Bytes.concat(Values.ofInt(each.size()), Composites.packFields(each));
    }

    private byte @Nullable [] of(Cell cell, Selector.Input input) {
        if (this != TTL) {
            return Values.ofLong(cell.timestamp());
        }
        long left = cell.deadline() - input.bindings().environment().millis() / 1000;
        return cell.ttl() == 0 ? null : Values.ofInt((int) Math.max(1, Math.min(left, cell.ttl())));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
