package io.manto.storage.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** The files of one store: a manifest, and a numbered file for each run. */
record StoreDirectory(Path path, DurableFiles files) {
    private static final String MANIFEST = "manifest";

    Path runFile(long id) {
        return path.resolve(String.format(Locale.ROOT, "%08d.run", id));
    }

    Path manifestFile() {
        return path.resolve(MANIFEST);
    }

    /** Where a copy of another store is put together, before it replaces this one. */
    StoreDirectory incoming() {
        return new StoreDirectory(path.resolveSibling(path.getFileName() + ".incoming"), files);
    }

    void create() {
        try {
            Files.createDirectories(path);
        } catch (IOException e) {
            throw StoreException.cannot("create", path, e);
        }
    }

    void erase() {
        try {
            if (Files.exists(path)) {
                MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw StoreException.cannot("delete", path, e);
        }
    }

    /** A crash on the way leaves a store that is damaged or empty, and so is copied again. */
    void replaceWith(StoreDirectory other) {
        erase();
        try {
            files.rename(other.path, path);
        } catch (IOException e) {
            throw StoreException.cannot("replace", path, e);
        }
    }

    /** Reads the manifest, or starts an empty store, and deletes the runs that a crash left outside it. */
    Manifest recover() {
        incoming().erase();
        create();
        try {
            Set<Path> orphans = runFiles();
            if (!Files.exists(manifestFile())) {
                if (!orphans.isEmpty()) {
                    throw StoreException.damaged(manifestFile(), "it is missing, though there are runs beside it");
                }
                replaceManifest(Manifest.EMPTY);
                files.syncName(path);
            }
            Manifest manifest = Manifest.decode(Files.readAllBytes(manifestFile()), manifestFile());
            manifest.runs().forEach(run -> orphans.remove(runFile(run.id())));
            orphans.forEach(this::delete);
            return manifest;
        } catch (IOException e) {
            throw StoreException.cannot("open", path, e);
        }
    }

    /** The runs that it names must have been synced. */
    void replaceManifest(Manifest manifest) {
        try {
            files.replace(manifestFile(), manifest.encode());
        } catch (IOException e) {
            throw StoreException.cannot("write", manifestFile(), e);
        }
    }

    void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw StoreException.cannot("delete", file, e);
        }
    }

    private Set<Path> runFiles() throws IOException {
        Set<Path> runs = new HashSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path, "*.run")) {
            entries.forEach(runs::add);
        }
        return runs;
    }
}
