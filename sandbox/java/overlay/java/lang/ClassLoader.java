package java.lang;

import gunheat.reflect.Catalog;
import gunheat.runtime.DataFolder;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** There is one loader, which finds the classes and the resources that the module has. */
public class ClassLoader {
    private static final ClassLoader ONLY = new ClassLoader(true);

    private ClassLoader(boolean first) {
        if (!first) {
            throw new SecurityException("A robot may not make a class loader.");
        }
    }

    protected ClassLoader() {
        this(false);
    }

    protected ClassLoader(ClassLoader parent) {
        this(false);
    }

    public static ClassLoader getSystemClassLoader() {
        return ONLY;
    }

    public final ClassLoader getParent() {
        return null;
    }

    public Class<?> loadClass(String name) throws ClassNotFoundException {
        return Catalog.forName(name);
    }

    public InputStream getResourceAsStream(String path) {
        return getSystemResourceAsStream(path);
    }

    public static InputStream getSystemResourceAsStream(String path) {
        byte[] content = DataFolder.resource(path);
        return content == null ? null : new ByteArrayInputStream(content);
    }
}
