package java.nio.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The commonest of the library's methods, over the data folder. That has no links and no permissions. */
public final class Files {
    private Files() {}

    private static File existing(Path path) throws NoSuchFileException {
        if (!exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        return path.toFile();
    }

    /** Returns a file that does not exist, in a folder that does. */
    private static File vacant(Path path) throws IOException {
        if (exists(path)) {
            throw new FileAlreadyExistsException(path.toString());
        }
        if (!isDirectory(path.toAbsolutePath().getParent())) {
            throw new NoSuchFileException(path.toString());
        }
        return path.toFile();
    }

    private static boolean has(Object[] options, Object wanted) {
        return Arrays.asList(options).contains(wanted);
    }

    public static boolean exists(Path path, LinkOption... options) {
        return path.toFile().exists();
    }

    public static boolean notExists(Path path, LinkOption... options) {
        return !exists(path);
    }

    public static boolean isReadable(Path path) {
        return exists(path);
    }

    public static boolean isDirectory(Path path, LinkOption... options) {
        return path.toFile().isDirectory();
    }

    public static boolean isRegularFile(Path path, LinkOption... options) {
        return path.toFile().isFile();
    }

    public static long size(Path path) throws IOException {
        return existing(path).length();
    }

    public static FileTime getLastModifiedTime(Path path, LinkOption... options) throws IOException {
        return FileTime.fromMillis(existing(path).lastModified());
    }

    public static Path createFile(Path path, FileAttribute<?>... attributes) throws IOException {
        vacant(path).createNewFile();
        return path;
    }

    public static Path createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        vacant(path).mkdir();
        return path;
    }

    public static Path createDirectories(Path path, FileAttribute<?>... attributes) throws IOException {
        if (!path.toFile().mkdirs() && !isDirectory(path)) {
            throw new FileAlreadyExistsException(path.toString());
        }
        return path;
    }

    public static void delete(Path path) throws IOException {
        if (!existing(path).delete()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
    }

    public static boolean deleteIfExists(Path path) throws IOException {
        boolean existed = exists(path);
        if (existed) {
            delete(path);
        }
        return existed;
    }

    public static Path copy(Path from, Path to, CopyOption... options) throws IOException {
        byte[] content = readAllBytes(from);
        if (!has(options, StandardCopyOption.REPLACE_EXISTING)) {
            vacant(to);
        }
        return write(to, content);
    }

    public static Path move(Path from, Path to, CopyOption... options) throws IOException {
        File file = existing(from);
        if (!has(options, StandardCopyOption.REPLACE_EXISTING) && !has(options, StandardCopyOption.ATOMIC_MOVE)) {
            vacant(to);
        }
        if (!file.renameTo(to.toFile())) {
            throw new FileSystemException(from.toString(), to.toString(), "it cannot be moved there");
        }
        return to;
    }

    public static Stream<Path> list(Path folder) throws IOException {
        String[] names = existing(folder).list();
        if (names == null) {
            throw new NotDirectoryException(folder.toString());
        }
        return Arrays.stream(names).map(folder::resolve);
    }

    public static InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        return new FileInputStream(existing(path));
    }

    /** Unless it appends, it empties the file first, whatever the options. */
    public static OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        boolean mayCreate = options.length == 0 || has(options, StandardOpenOption.CREATE);
        boolean creates = has(options, StandardOpenOption.CREATE_NEW) || mayCreate && !exists(path);
        return new FileOutputStream(creates ? vacant(path) : existing(path), has(options, StandardOpenOption.APPEND));
    }

    public static BufferedReader newBufferedReader(Path path) throws IOException {
        return newBufferedReader(path, UTF_8);
    }

    public static BufferedReader newBufferedReader(Path path, Charset charset) throws IOException {
        return new BufferedReader(new InputStreamReader(newInputStream(path), charset));
    }

    public static BufferedWriter newBufferedWriter(Path path, OpenOption... options) throws IOException {
        return newBufferedWriter(path, UTF_8, options);
    }

    public static BufferedWriter newBufferedWriter(Path path, Charset charset, OpenOption... options)
            throws IOException {
        return new BufferedWriter(new OutputStreamWriter(newOutputStream(path, options), charset));
    }

    public static byte[] readAllBytes(Path path) throws IOException {
        byte[] content = new byte[(int) size(path)];
        newInputStream(path).read(content);
        return content;
    }

    public static String readString(Path path) throws IOException {
        return readString(path, UTF_8);
    }

    public static String readString(Path path, Charset charset) throws IOException {
        return new String(readAllBytes(path), charset);
    }

    public static List<String> readAllLines(Path path) throws IOException {
        return readAllLines(path, UTF_8);
    }

    public static List<String> readAllLines(Path path, Charset charset) throws IOException {
        List<String> lines = new ArrayList<>();
        BufferedReader reader = newBufferedReader(path, charset);
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            lines.add(line);
        }
        return lines;
    }

    public static Stream<String> lines(Path path) throws IOException {
        return lines(path, UTF_8);
    }

    public static Stream<String> lines(Path path, Charset charset) throws IOException {
        return readAllLines(path, charset).stream();
    }

    public static Path write(Path path, byte[] content, OpenOption... options) throws IOException {
        newOutputStream(path, options).write(content);
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, OpenOption... options)
            throws IOException {
        return write(path, lines, UTF_8, options);
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, Charset charset, OpenOption... options)
            throws IOException {
        try (Writer writer = newBufferedWriter(path, charset, options)) {
            for (CharSequence line : lines) {
                writer.append(line).append('\n');
            }
        }
        return path;
    }

    public static Path writeString(Path path, CharSequence text, OpenOption... options) throws IOException {
        return writeString(path, text, UTF_8, options);
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options)
            throws IOException {
        return write(path, text.toString().getBytes(charset), options);
    }
}
