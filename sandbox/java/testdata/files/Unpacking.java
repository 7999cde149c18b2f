import java.io.*;
import java.util.Base64;

/** Reads a stream with classes that it never names. */
public class Unpacking {
    public static void main(String[] arguments) throws Exception {
        byte[] bytes = Base64.getDecoder().decode(arguments[0].trim());
        System.out.println(new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject());
    }
}
