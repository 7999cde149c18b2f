package java.io;

import gunheat.io.Entry;
import gunheat.io.FilePath;
import java.nio.file.Path;
import java.util.ArrayList;

/** A path, written as on Unix. The working folder is the root. Only the data folder holds anything. */
public class File implements Serializable, Comparable<File> {
    private static final long serialVersionUID = 301077366599181567L;
    public static final char separatorChar = '/';
    public static final String separator = "/";
    public static final char pathSeparatorChar = ':';
    public static final String pathSeparator = ":";

    private final String path;

    public File(String path) {
        String tidy = path;
        while (tidy.contains("//")) {
            tidy = tidy.replace("//", "/");
        }
        this.path = tidy.length() > 1 && tidy.endsWith("/") ? tidy.substring(0, tidy.length() - 1) : tidy;
    }

    public File(String parent, String child) {
        this(parent == null ? child : parent.concat("/").concat(child));
    }

    public File(File parent, String child) {
        this(parent == null ? null : parent.path, child);
    }

    public String getPath() {
        return path;
    }

    public String getName() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public String getParent() {
        int slash = path.lastIndexOf('/');
        return slash < 0 || path.length() == 1 ? null : path.substring(0, Math.max(slash, 1));
    }

    public File getParentFile() {
        String parent = getParent();
        return parent == null ? null : new File(parent);
    }

    public boolean isAbsolute() {
        return path.startsWith("/");
    }

    public String getAbsolutePath() {
        return isAbsolute() ? path : "/" + path;
    }

    public File getAbsoluteFile() {
        return new File(getAbsolutePath());
    }

    /** Returns the absolute path, without any . or .. in it. */
    public final String canonical() {
        String result = "";
        int start = 0;
        while (start < path.length()) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            String name = path.substring(start, end);
            if (name.equals("..")) {
                result = result.substring(0, Math.max(result.lastIndexOf('/'), 0));
            } else if (!name.isEmpty() && !name.equals(".")) {
                result = result + "/" + name;
            }
            start = end + 1;
        }
        return result.isEmpty() ? "/" : result;
    }

    public String getCanonicalPath() throws IOException {
        return canonical();
    }

    public File getCanonicalFile() throws IOException {
        return new File(canonical());
    }

    public Path toPath() {
        return new FilePath(this);
    }

    public boolean exists() {
        return Entry.find(this, false) != null;
    }

    public boolean canRead() {
        return exists();
    }

    public boolean canWrite() {
        return Entry.find(this, true) != null;
    }

    public boolean isHidden() {
        return getName().startsWith(".");
    }

    public boolean isDirectory() {
        Entry entry = Entry.find(this, false);
        return entry != null && entry.isFolder();
    }

    public boolean isFile() {
        Entry entry = Entry.find(this, false);
        return entry != null && !entry.isFolder();
    }

    public long length() {
        Entry entry = Entry.find(this, false);
        return entry == null ? 0 : entry.length();
    }

    public long lastModified() {
        Entry entry = Entry.find(this, false);
        return entry == null ? 0 : entry.modified;
    }

    public boolean setLastModified(long time) {
        if (time < 0) {
            throw new IllegalArgumentException("the time is negative");
        }
        Entry entry = Entry.find(this, true);
        if (entry != null) {
            entry.modified = time;
        }
        return entry != null;
    }

    public boolean createNewFile() throws IOException {
        boolean missing = Entry.find(this, true) == null;
        if (missing && Entry.create(this, false) == null) {
            throw new IOException("No such file or directory");
        }
        return missing;
    }

    public boolean mkdir() {
        return Entry.create(this, true) != null;
    }

    public boolean mkdirs() {
        if (Entry.find(this, true) != null) {
            return false;
        }
        new File(canonical()).getParentFile().mkdirs();
        return mkdir();
    }

    public boolean delete() {
        Entry entry = Entry.find(this, true);
        return entry != null && entry.delete();
    }

    /** Every file goes when the program ends. */
    public void deleteOnExit() {
        Entry.find(this, true);
    }

    public boolean renameTo(File target) {
        Entry entry = Entry.find(this, true);
        Entry replaced = Entry.find(target, true);
        if (entry == null || entry == replaced) {
            return entry != null;
        }
        if (replaced != null && !replaced.isFolder() && !entry.isFolder()) {
            replaced.delete();
        }
        return entry.moveTo(target);
    }

    public String[] list() {
        return list(null);
    }

    public String[] list(FilenameFilter filter) {
        Entry folder = Entry.find(this, false);
        if (folder == null || !folder.isFolder()) {
            return null;
        }
        ArrayList<String> names = new ArrayList<>();
        // The filter may delete files.
        for (Entry entry : folder.children.toArray(new Entry[0])) {
            if (filter == null || filter.accept(this, entry.name)) {
                names.add(entry.name);
            }
        }
        return names.toArray(new String[0]);
    }

    public File[] listFiles() {
        return listFiles((FilenameFilter) null);
    }

    public File[] listFiles(FileFilter filter) {
        return listFiles((folder, name) -> filter == null || filter.accept(new File(folder, name)));
    }

    public File[] listFiles(FilenameFilter filter) {
        String[] names = list(filter);
        if (names == null) {
            return null;
        }
        File[] files = new File[names.length];
        for (int i = 0; i < names.length; i++) {
            files[i] = new File(this, names[i]);
        }
        return files;
    }

    @Override
    public int compareTo(File other) {
        return path.compareTo(other.path);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof File && path.equals(((File) other).path);
    }

    @Override
    public int hashCode() {
        return path.hashCode() ^ 1234321;
    }

    @Override
    public String toString() {
        return path;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeChar(separatorChar);
    }
}
