package gunheat.runtime;

import java.io.File;
import java.io.IOException;
import java.security.AccessControlException;

/** The one folder that a program has, and Robocode's rules for it. Its files are in gunheat.io.Entry. */
public final class DataFolder {
    private DataFolder() {}

    public static final int QUOTA = 200_000;
    private static final String ROBOTS = "/robots/";

    /** What the folder needs of the robot's host. */
    public interface Source {
        /** Lists the uploaded files. A data file's name is its path inside the folder. A resource's begins with /. */
        String[] names();

        /** Returns an uploaded file, or null if there is none of that name. */
        byte[] read(String name);

        /** Hears that the robot has reached outside its folder, just before that throws. */
        void refused(String message);
    }

    private static Source source;
    private static String robotClass;
    /** As in a new installation of Robocode, the uploaded files are not counted, and deleting gives nothing back. */
    private static long used;
    private static boolean warned;

    /** Gives the folder its first files, and names it after the robot's class. Until then it is /data, and empty. */
    public static void open(String className, Source uploaded) {
        robotClass = className;
        source = uploaded;
    }

    public static String path() {
        return robotClass == null ? "/data" : ROBOTS + robotClass.replace('.', '/') + ".data";
    }

    public static File directory() {
        return new File(path());
    }

    /** Does what a robot's getDataFile does. Since version 1.8.2, Robocode makes an empty file if there is none. */
    public static File file(String name, boolean create) {
        if (name.contains("..")) {
            throw new AccessControlException("no relative path allowed");
        }
        File file = new File(path(), name.replace("*", ""));
        if (create && !file.exists() && file.getParentFile().isDirectory()) {
            try {
                file.createNewFile();
            } catch (IOException noSuchName) {
                System.out.println("SYSTEM: " + noSuchName.getMessage());
            }
        }
        return file;
    }

    public static long quotaAvailable() {
        return QUOTA - used;
    }

    /** Counts bytes that are about to be written. */
    public static void charge(long bytes) throws IOException {
        if (bytes > quotaAvailable()) {
            String message = "You have reached your filesystem quota of: " + QUOTA + " bytes.";
            if (!warned) {
                System.out.println("SYSTEM: " + message);
            }
            warned = true;
            throw new IOException(message);
        }
        used += bytes;
    }

    /** Gives back bytes that were cut from a file. */
    public static void refund(int bytes) {
        used -= bytes;
    }

    public static String[] uploadedNames() {
        return source == null ? new String[0] : source.names();
    }

    public static byte[] uploaded(String name) {
        return source == null ? null : source.read(name);
    }

    /**
     * Returns a file's path inside the folder, which is empty for the folder itself. A robot may look for
     * files among the robots' packages, where there are none, and then this is null. Any other place throws.
     */
    public static String nameOf(File file, boolean writing) {
        String full = file.canonical();
        String folder = path();
        if (full.equals(folder)) {
            return "";
        }
        if (full.startsWith(folder + "/")) {
            return full.substring(folder.length() + 1);
        }
        if (!writing && full.startsWith(ROBOTS) && !full.contains(".data")) {
            return null;
        }
        String verb = writing ? "write" : "read";
        String message = "A robot may " + verb + " only in its own data folder, and so not " + file.getPath();
        if (source != null) {
            source.refused(message);
        }
        throw new AccessControlException(message);
    }

    /** Returns a file of the program's jar by its path there, or null. */
    public static byte[] resource(String path) {
        String[] names = Program.resourceNames();
        for (int i = 0; i < names.length; i++) {
            if (names[i].equals(path)) {
                return Program.resources()[i];
            }
        }
        String full = ROBOTS + path;
        String folder = path() + "/";
        return uploaded(full.startsWith(folder) ? full.substring(folder.length()) : "/" + path);
    }
}
