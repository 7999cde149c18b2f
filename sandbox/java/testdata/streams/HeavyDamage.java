import java.io.*;
import java.util.*;
import java.util.zip.*;

/** Damages each byte of some streams in turn. Reading may fail, but what it gives must be sound. */
public class HeavyDamage {
    record Pair(int[] left, String right) implements Serializable {}

    static class Node implements Serializable {
        double weight = 2;
        String name = "node";
        int[][] counts = {{1, 2}, {3}};
        Node next = this;
        Pair pair = new Pair(counts[0], name);
        Object other = new LinkedList<>(List.of(1, "two"));

        int measure() {
            return name.length() + counts[0].length + next.name.length() + pair.left().length + pair.right().length();
        }
    }

    interface Reading {
        void read(InputStream in) throws Exception;
    }

    static void damage(String name, byte[] sound, Reading reading) throws Exception {
        reading.read(new ByteArrayInputStream(sound));
        int failures = 0;
        int cutFailures = 0;
        for (int at = 0; at < sound.length; at++) {
            for (int change : new int[] {1, 2, 4, 0x80}) {
                byte[] damaged = sound.clone();
                damaged[at] ^= change;
                failures += fails(damaged, reading);
            }
            cutFailures += fails(Arrays.copyOf(sound, at), reading);
        }
        System.gc();
        System.out.println(name + " " + (failures > 2 * sound.length) + " " + (cutFailures == sound.length));
    }

    static int fails(byte[] bytes, Reading reading) {
        try {
            reading.read(new ByteArrayInputStream(bytes));
            return 0;
        } catch (Exception | OutOfMemoryError failure) {
            return 1;
        }
    }

    public static void main(String[] arguments) throws Exception {
        ByteArrayOutputStream objects = new ByteArrayOutputStream();
        new ObjectOutputStream(objects).writeObject(new Node());
        damage("objects", objects.toByteArray(), in -> ((Node) new ObjectInputStream(in).readObject()).measure());

        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            for (int i = 0; i < 150; i++) {
                out.write((i * i + " ").getBytes());
            }
        }
        damage("gzip", packed.toByteArray(), in -> new GZIPInputStream(in).readAllBytes());
    }
}
