package java.nio.file;

import gunheat.io.FilePath;
import java.io.File;

/** Each path is a File by another name. */
public interface Path extends Comparable<Path> {
    static Path of(String first, String... more) {
        String joined = first;
        for (String part : more) {
            joined = joined.isEmpty() ? part : joined + "/" + part;
        }
        return new FilePath(new File(joined));
    }

    File toFile();

    default boolean isAbsolute() {
        return toFile().isAbsolute();
    }

    default Path toAbsolutePath() {
        return toFile().getAbsoluteFile().toPath();
    }

    default Path getFileName() {
        return toString().equals("/") ? null : of(toFile().getName());
    }

    default Path getParent() {
        String parent = toFile().getParent();
        return parent == null ? null : of(parent);
    }

    default Path resolve(String other) {
        return other.startsWith("/") ? of(other) : of(toString(), other);
    }

    default Path resolve(Path other) {
        return resolve(other.toString());
    }

    default Path resolveSibling(String other) {
        return getParent() == null ? of(other) : getParent().resolve(other);
    }

    @Override
    default int compareTo(Path other) {
        return toFile().compareTo(other.toFile());
    }
}
