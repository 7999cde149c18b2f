package java.util.zip;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.stream.Stream;

/** Unpacks a whole archive when it is opened. The archives in a data folder are small. */
public class ZipFile implements Closeable {
    /** This is all that an archive without entries holds. */
    private static final int END_RECORD_BYTES = 22;

    private final String name;
    private final ArrayList<ZipEntry> entries = new ArrayList<>();
    private final ArrayList<byte[]> contents = new ArrayList<>();
    private boolean closed;

    public ZipFile(String path) throws IOException {
        this(new File(path));
    }

    public ZipFile(File file) throws IOException {
        name = file.getPath();
        if (!file.exists()) {
            throw new NoSuchFileException(name);
        }
        try (ZipInputStream in = new ZipInputStream(new FileInputStream(file))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                entries.add(entry);
                contents.add(in.readAllBytes());
            }
        }
        if (entries.isEmpty() && file.length() != END_RECORD_BYTES) {
            throw new ZipException(name + " is not a zip file");
        }
    }

    private ArrayList<ZipEntry> open() {
        if (closed) {
            throw new IllegalStateException("zip file closed");
        }
        return entries;
    }

    public String getName() {
        return name;
    }

    public int size() {
        return open().size();
    }

    public Enumeration<? extends ZipEntry> entries() {
        return Collections.enumeration(open());
    }

    public Stream<? extends ZipEntry> stream() {
        return open().stream();
    }

    public ZipEntry getEntry(String wanted) {
        for (ZipEntry entry : open()) {
            if (wanted.equals(entry.getName()) || entry.getName().equals(wanted + "/")) {
                return entry;
            }
        }
        return null;
    }

    public InputStream getInputStream(ZipEntry entry) throws IOException {
        int index = entries.indexOf(getEntry(entry.getName()));
        return index < 0 ? null : new ByteArrayInputStream(contents.get(index));
    }

    @Override
    public void close() throws IOException {
        closed = true;
    }
}
