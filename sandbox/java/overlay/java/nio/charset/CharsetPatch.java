package java.nio.charset;

import java.nio.charset.spi.CharsetProvider;
import sun.nio.cs.MS1252;
import sun.nio.cs.UTF_8;

/** There are the six standard charsets, and the one that old robots' authors had on Windows. */
abstract class CharsetPatch {
    private static CharsetProvider standardProvider = null;
    private static String[] zeroAliases = new String[0];

    public static Charset defaultCharset() {
        return UTF_8.INSTANCE;
    }

    private static native void checkName(String name);

    private static Charset lookup(String name) {
        if (name == null) {
            throw new IllegalArgumentException("Null charset name");
        }
        Charset[] known = {
            StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII,
            StandardCharsets.UTF_16, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE, new MS1252(),
        };
        for (Charset charset : known) {
            if (((CharsetPatch) (Object) charset).isCalled(name)) {
                return charset;
            }
        }
        checkName(name);
        return null;
    }

    private String name;
    private String[] aliases;

    private boolean isCalled(String wanted) {
        for (String alias : aliases) {
            if (alias.equalsIgnoreCase(wanted)) {
                return true;
            }
        }
        return name.equalsIgnoreCase(wanted);
    }
}
