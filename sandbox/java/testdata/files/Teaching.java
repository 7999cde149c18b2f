import java.awt.geom.Point2D;
import java.io.*;
import java.util.*;

/** Prints a stream for Unpacking. */
public class Teaching {
    public static void main(String[] arguments) throws Exception {
        Learnt learnt = new Learnt();
        learnt.hits = 12;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Object value = new Vector<>(List.of(learnt, new Point2D.Double(1, 2), 3L));
        new ObjectOutputStream(bytes).writeObject(new TreeMap<>(Map.of("Walls", value)));
        System.out.println(Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }
}
