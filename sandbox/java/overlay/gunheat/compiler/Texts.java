package gunheat.compiler;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** Reads ecj's messages, which it would find through a class loader and a locale. */
public final class Texts {
    private Texts() {}

    public static Properties load(String path) {
        Properties texts = new Properties();
        try (InputStream file = Texts.class.getResourceAsStream("/org/eclipse/jdt/internal/compiler/" + path)) {
            texts.load(file);
        } catch (IOException impossible) {
            throw new IllegalStateException(impossible);
        }
        return texts;
    }
}
