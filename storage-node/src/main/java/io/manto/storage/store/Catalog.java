package io.manto.storage.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Installs the results of flushes and merges: first in the manifest, then for readers. Runs that were spilled in the
 * middle of a record stay out of the manifest until the record's checkpoint is flushed.
 */
final class Catalog {
    /** The runs, newest first, of which the first {@code spilled} are not in the manifest. */
    record Runs(List<Run> all, int spilled) {
        List<Run> durable() {
            return all.subList(spilled, all.size());
        }
    }

    private final StoreDirectory directory;
    private final LayerStack stack;
    private volatile Manifest manifest;
    private volatile Runs runs;
    private volatile Retention retention = Retention.EVERYTHING;

    Catalog(StoreDirectory directory, Manifest manifest, LayerStack stack) {
        this.directory = directory;
        this.manifest = manifest;
        this.stack = stack;
        this.runs = new Runs(stack.current().runs, 0);
    }

    Runs runs() {
        return runs;
    }

    Optional<Checkpoint> checkpoint() {
        return Optional.ofNullable(manifest.checkpoint());
    }

    /** As of the durable checkpoint. */
    Retention retention() {
        return retention;
    }

    synchronized void flushed(FrozenBuffer buffer, @Nullable Run output) {
        List<Run> all = splice(0, 0, output);
        if (buffer.checkpoint() == null) {
            runs = new Runs(all, all.size() - runs.durable().size());
        } else {
            commit(buffer.checkpoint(), new Runs(all, 0));
            retention = buffer.retention();
        }
        stack.flushed(all);
    }

    /** The inputs are neighbours, and are all durable or all spilled. */
    synchronized void merged(List<Run> inputs, @Nullable Run output) {
        int first = runs.all.indexOf(inputs.get(0));
        List<Run> all = splice(first, inputs.size(), output);
        if (first < runs.spilled) {
            runs = new Runs(all, all.size() - runs.durable().size());
        } else {
            commit(manifest.checkpoint(), new Runs(all, runs.spilled));
        }
        inputs.forEach(Run::markObsolete);
        stack.merged(all);
    }

    synchronized StoreExport export() {
        stack.snapshot().close(); // Fails if the store is closed, when its runs can no longer be retained.
        return new StoreExport(directory, manifest, new Layers(List.of(), runs.durable()));
    }

    synchronized void close() {
        stack.close();
    }

    private void commit(@Nullable Checkpoint checkpoint, Runs next) {
        Manifest replacement =
                new Manifest(checkpoint, next.durable().stream().map(Run::name).toList());
        directory.replaceManifest(replacement);
        manifest = replacement;
        runs = next;
    }

    private List<Run> splice(int first, int count, @Nullable Run replacement) {
        List<Run> all = new ArrayList<>(runs.all);
        all.subList(first, first + count).clear();
        if (replacement != null) {
            all.add(first, replacement);
        }
        return List.copyOf(all);
    }
}
