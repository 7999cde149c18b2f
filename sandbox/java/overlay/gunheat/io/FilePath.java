package gunheat.io;

import java.io.File;
import java.nio.file.Path;

public final class FilePath implements Path {
    private final File file;

    public FilePath(File file) {
        this.file = file;
    }

    @Override
    public File toFile() {
        return file;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FilePath && file.equals(((FilePath) other).file);
    }

    @Override
    public int hashCode() {
        return file.hashCode();
    }

    @Override
    public String toString() {
        return file.getPath();
    }
}
