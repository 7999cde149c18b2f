import java.awt.geom.*;
import java.io.*;
import java.util.*;

/** Prints the bytes of streams, and what comes back from them. Equal bytes show that each side can read the other's. */
public class Serial {
    enum Mood { CALM, WILD { } }

    record Shot(double power, String at, int[] path) implements Serializable {
        Shot {
            if (power < 0) throw new IllegalArgumentException("negative");
        }

        public String toString() { return power + at + Arrays.toString(path); }
    }

    static class Plain {
        int made = 5;
    }

    static class Scan extends Plain implements Serializable, Cloneable {
        static int count = new Random(1).nextInt();
        boolean alive = true;
        byte b = -2;
        char c = '\u20ac';
        short s = -300;
        protected int i = 1 << 30;
        long l = Long.MIN_VALUE;
        float f = 1.5f;
        private final double d = Math.sqrt(2);
        String name = "a\0\u00e9\ud83d\ude00";
        Scan next;
        transient int skipped = 9;

        public String toString() { return "" + made + alive + b + c + s + i + l + f + d + name + skipped + (next == this); }
    }

    protected static class Custom extends Scan {
        private static final long serialVersionUID = "computed".length();
        transient byte[] extra = new byte[1500];

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.write(extra);
            out.writeUTF("text");
            out.writeObject(Mood.WILD);
            out.writeLong(1);
            out.writeObject("never read");
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            in.readFully(new byte[1500]);
            name = in.readUTF() + in.readObject();
            in.registerValidation(() -> name += " valid", 0);
        }
    }

    static class Renamed implements Serializable {
        private static final ObjectStreamField[] serialPersistentFields = {
            new ObjectStreamField("old", int.class), new ObjectStreamField("label", String.class),
        };
        String text = "4";

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.putFields().put("old", 4);
            out.putFields().put("label", "four");
            out.writeFields();
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            ObjectInputStream.GetField fields = in.readFields();
            text = fields.get("old", 0) + " " + fields.get("label", null) + in.read();
        }

        public String toString() { return text; }
    }

    public static class External implements Externalizable {
        Object value = 1;

        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeFloat(2);
            out.writeObject(this);
        }

        public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
            value = in.readFloat() + " " + (in.readObject() == this);
        }

        public String toString() { return "external " + value; }
    }

    static class Single implements Serializable {
        Object writeReplace() { return new Proxy(); }
    }

    static class Proxy implements Serializable {
        private Object readResolve() { return "resolved"; }
    }

    static byte[] write(Object... objects) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            for (Object object : objects) {
                out.writeObject(object);
            }
        }
        return bytes.toByteArray();
    }

    static ObjectInputStream open(byte[] bytes) throws IOException {
        return new ObjectInputStream(new ByteArrayInputStream(bytes));
    }

    static void show(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Math.min(bytes.length, 700); i++) {
            text.append(bytes[i] > 32 && bytes[i] < 127 ? (char) bytes[i] : '.');
        }
        System.out.println(bytes.length + " " + Arrays.hashCode(bytes) + " " + text);
    }

    static void showNext(ObjectInputStream in) {
        try {
            String text = Arrays.deepToString(new Object[] {in.readObject()});
            System.out.println(text.length() > 500 ? text.hashCode() : text);
        } catch (Exception failure) {
            System.out.println(failure.getClass());
        }
    }

    static byte[] edit(byte[] bytes, String from, String to) throws IOException {
        return new String(bytes, "ISO-8859-1").replace(from, to).getBytes("ISO-8859-1");
    }

    public static void main(String[] arguments) throws Exception {
        Scan scan = new Scan();
        scan.next = scan;
        scan.made = 6;
        Single single = new Single();
        Map<String, Object> map = Map.of("key", 1L);
        List<Integer> list = List.of(3, 1, 2);
        Object[] samples = {
            null, "x".repeat(70_000), scan, new Custom(), new Renamed(), new External(), new Object[] {single, single},
            new Shot(3, "wall", new int[] {1, -1}), Mood.values(), new Class<?>[] {String.class, int.class, Plain.class},
            new Object[] {true, (byte) 1, 'c', (short) 2, 3, 4L, 5f, 6.5}, new Custom[][] {{}, null},
            new Object[] {new boolean[] {true}, new byte[] {-1}, new char[] {'c'}, new short[] {-2}, new long[] {-3},
                new float[] {4}, new double[2][300]},
            new ArrayList<>(list), new LinkedList<>(list), new Vector<>(list), new ArrayDeque<>(list), new HashSet<>(list),
            new LinkedHashSet<>(list), new TreeSet<>(list), new PriorityQueue<>(list), new HashMap<>(map), new TreeMap<>(map),
            new LinkedHashMap<>(map), new Hashtable<>(map), list, map, Arrays.asList("a"), Collections.emptyList(),
            Collections.unmodifiableList(new ArrayList<>(list)), EnumSet.of(Mood.WILD), new EnumMap<>(Map.of(Mood.CALM, 1)),
            BitSet.valueOf(new long[] {5}), new StringBuilder("built"), new File("a/b"),
            new Point2D.Double(1, 2), new Point2D.Float(1, 2), new Rectangle2D.Double(1, 2, 3, 4), new java.awt.Point(1, 2),
            new java.awt.Color(1, 2, 3), AffineTransform.getScaleInstance(2, 3), new StringBuffer("buffered"),
            new java.util.concurrent.atomic.AtomicInteger(4), new java.util.concurrent.ConcurrentHashMap<>(map),
        };
        for (Object sample : samples) {
            byte[] bytes = write(sample);
            show(bytes);
            showNext(open(bytes));
        }
        System.out.println(((Random) open(write(new Random(3))).readObject()).nextLong());
        System.out.println(((Date) open(write(new Date(12))).readObject()).getTime());
        showNext(open(write(new IllegalStateException("thrown", new Error()))));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        out.writeInt(7);
        out.writeObject(scan);
        out.writeUnshared(scan);
        out.reset();
        out.writeObject(scan);
        out.writeObject(scan);
        out.flush();
        show(bytes.toByteArray());
        try {
            out.writeObject(new Object[] {new Plain()});
        } catch (NotSerializableException expected) {
            System.out.println(expected);
        }
        ObjectInputStream in = open(bytes.toByteArray());
        showNext(in);
        System.out.println(in.available() + " " + in.readInt() + " " + in.read());
        System.out.println((in.readObject() == in.readObject()) + " " + (in.readObject() == in.readObject()));
        showNext(in);

        // These are streams from other versions of the classes.
        byte[] saved = write(scan, "after");
        for (String[] change : new String[][] {{"alive", "other"}, {"$Scan", "$Gone"}, {"$Scan", "$Mood"}, {"F\0\1f", "I\0\1f"}}) {
            showNext(open(edit(saved, change[0], change[1])));
        }
        in = open(edit(write(new ArrayList<>(List.of(scan)), "after"), "$Scan", "$Gone"));
        showNext(in);
        showNext(in);
        showNext(in);
        showNext(open(edit(write(Mood.CALM), "CALM", "GLAD")));
        showNext(open(edit(write(new Shot(2, "", null)), "@\0", "\u00c0\0")));
        showNext(open(edit(write(scan), "name", "next")));
    }
}
