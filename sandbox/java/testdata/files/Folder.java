import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.zip.*;

/** Works in the empty folder that its argument names. */
public class Folder {
    static String root;

    static void show(Callable<Object> action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.call()}).replace(root, ""));
        } catch (Exception failure) {
            System.out.println(failure.toString().replace(root, ""));
        }
    }

    static File file(String name) {
        return new File(root, name);
    }

    static void names() {
        for (String path : new String[] {"/", "/a", "a//b/", "/a/./b/../c", ""}) {
            File file = new File(path);
            show(() -> file + "|" + file.getName() + "|" + file.getParent() + "|" + file.isAbsolute() + file.hashCode());
        }
        show(() -> file("a/./b/../c").getCanonicalPath());
        show(() -> List.of(file("a/b").mkdir(), file("a/b").mkdirs(), file("a/b").mkdirs(), file("a").delete()));
        show(() -> List.of(file("a/x").createNewFile(), file("a/x").createNewFile(), file("a/x").isFile()));
        show(() -> file("none/x").createNewFile());
        show(() -> List.of(file("a").renameTo(file("a/b/c")), file("a/x").renameTo(file("y")), file("a/x").exists()));
        show(() -> new TreeSet<>(List.of(file("").list())) + " " + file("y").list());
        show(() -> file("").listFiles(File::isDirectory));
        show(() -> new FileInputStream(file("none")));
        show(() -> new FileOutputStream(file("a")));
    }

    static void bytes() throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file("y"))))) {
            out.writeDouble(1.5);
            out.writeUTF("\u00e9");
        }
        try (OutputStream out = new FileOutputStream(file("y"), true)) {
            out.write("one\r\ntwo".getBytes());
        }
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(file("y"))));
        show(() -> List.of(in.readDouble(), in.readUTF(), in.available(), in.skip(7), in.read(), in.read()));
        in.close();
        show(in::read);
        RandomAccessFile random = new RandomAccessFile(file("y"), "rw");
        random.seek(12);
        show(() -> List.of(random.readLine(), random.readLine(), random.getFilePointer()) + random.readLine());
        random.setLength(2);
        random.seek(6);
        random.writeShort(-2);
        random.seek(0);
        show(() -> random.readLong() + " " + file("y").length());
        show(random::readInt);
    }

    static void text() throws IOException {
        String text = "a\u00e9\u20ac\ud83d\ude00\n".repeat(1700);
        for (String charset : new String[] {"UTF-8", "UTF-16", "UTF-16LE", "ISO-8859-1"}) {
            try (Writer out = new OutputStreamWriter(new FileOutputStream(file("t")), charset)) {
                out.write(text, 0, 4);
                out.flush();
                out.write(text.substring(4));
            }
            StringWriter read = new StringWriter();
            new InputStreamReader(new FileInputStream(file("t")), charset).transferTo(read);
            show(() -> Arrays.hashCode(Files.readAllBytes(file("t").toPath())) + " " + read.toString().hashCode());
        }
        show(() -> new InputStreamReader(new FileInputStream(file("t")), "none"));
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new FileWriter(file("t"))))) {
            out.println("word 12");
            out.print('\u00e9');
        }
        BufferedReader reader = new BufferedReader(new FileReader(file("t")));
        show(() -> reader.readLine() + reader.ready() + reader.readLine() + reader.readLine());
    }

    static void paths() {
        Path path = Paths.get(root, "a", "p.txt");
        show(() -> Files.readString(path));
        show(() -> Files.write(path, List.of("one", "two")).getFileName());
        show(() -> Files.readAllLines(Files.writeString(path, "three", StandardOpenOption.APPEND)));
        show(() -> Files.createFile(path));
        show(() -> Files.size(Files.move(Files.copy(path, path.resolveSibling("q")), path, StandardCopyOption.REPLACE_EXISTING)));
        show(() -> Files.deleteIfExists(path.getParent()));
        show(() -> Files.deleteIfExists(path) + " " + Files.exists(path));
    }

    static void archives() throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream(file("z")))) {
            for (long time : new long[] {0, 951_827_696_000L, 1_735_689_598_000L, 1_078_099_200_000L}) {
                ZipEntry entry = new ZipEntry("\u00e9" + time);
                entry.setTime(time);
                out.putNextEntry(entry);
                out.write(("at " + time).repeat(9).getBytes());
            }
        }
        ZipInputStream in = new ZipInputStream(new FileInputStream(file("z")));
        for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
            System.out.println(entry + " " + entry.getTime() + " " + new String(in.readAllBytes()) + entry.getCrc());
        }
        try (ZipFile zip = new ZipFile(file("z"))) {
            ZipEntry first = zip.entries().nextElement();
            show(() -> zip.size() + " " + first.getSize() + zip.getEntry("none") + zip.getInputStream(first).read());
        }
        show(() -> new ZipFile(file("none")));
    }

    public static void main(String[] arguments) throws IOException {
        root = arguments[0];
        names();
        bytes();
        text();
        paths();
        archives();
    }
}
