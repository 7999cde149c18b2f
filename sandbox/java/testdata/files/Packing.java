import java.io.*;
import java.util.*;
import java.util.zip.*;

/** Unpacks each resource, checks that its own packing comes back too, and prints that packing. */
public class Packing {
    static byte[] inflate(byte[] packed, byte[] dictionary, int step) throws DataFormatException {
        Inflater inflater = new Inflater();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] part = new byte[1000];
        int fed = 0;
        while (!inflater.finished()) {
            if (inflater.needsDictionary()) {
                inflater.setDictionary(dictionary);
            } else if (inflater.needsInput()) {
                inflater.setInput(packed, fed, Math.min(step, packed.length - fed));
                fed += step;
            }
            out.write(part, 0, inflater.inflate(part));
        }
        if (inflater.getBytesRead() != packed.length) {
            throw new IllegalStateException("it read " + inflater.getBytesRead() + " of " + packed.length);
        }
        return out.toByteArray();
    }

    static void check(byte[] data, byte[] back) {
        if (!Arrays.equals(data, back)) {
            throw new IllegalStateException("the data has changed");
        }
    }

    public static void main(String[] names) throws Exception {
        for (String name : names) {
            byte[] data = new GZIPInputStream(Packing.class.getResourceAsStream(name)).readAllBytes();
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(data);
            }
            System.out.println(Base64.getEncoder().encodeToString(packed.toByteArray()));

            byte[] start = Arrays.copyOf(data, Math.min(data.length, 70_000));
            for (int level : new int[] {0, 1, 9}) {
                byte[] dictionary = Arrays.copyOf(start, 100);
                Deflater deflater = new Deflater(level);
                if (level == 9) {
                    deflater.setDictionary(dictionary);
                }
                packed.reset();
                try (OutputStream out = new DeflaterOutputStream(packed, deflater, true)) {
                    out.write(start, 0, start.length / 2);
                    out.flush();
                    out.write(start, start.length / 2, start.length - start.length / 2);
                }
                check(start, inflate(packed.toByteArray(), dictionary, 1 + 50 * level));
                if (level == 1) {
                    System.out.println(Base64.getEncoder().encodeToString(packed.toByteArray()));
                }
            }
        }
    }
}
