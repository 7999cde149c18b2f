import java.io.*;
import java.util.concurrent.Callable;

/** Tries what a JVM would allow, and Robocode does not. */
public class Limits {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception failure) {
            System.out.println(failure);
        }
    }

    static long write(String name, boolean append, int count) throws IOException {
        new FileOutputStream("/data/" + name, append).write(new byte[count]);
        return new File("/data/" + name).length();
    }

    public static void main(String[] arguments) {
        show(() -> write("a", false, 150_000));
        show(() -> write("b", false, 50_001));
        show(() -> write("b", false, 50_000));
        show(() -> write("a", true, 1));
        show(() -> write("a", false, 150_000));
        show(() -> {
            RandomAccessFile file = new RandomAccessFile("/data/c", "rw");
            file.seek(Long.MAX_VALUE);
            file.write(1);
            return file.length();
        });
        show(() -> write("../other", false, 0));
        show(() -> new FileReader("notes.txt"));
        show(() -> new File("/database").list());
        show(() -> new String(Limits.class.getResourceAsStream("texts/hello.txt").readAllBytes()));
        show(() -> Limits.class.getClassLoader().getResourceAsStream("hello.txt"));
    }
}
