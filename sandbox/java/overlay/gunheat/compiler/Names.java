package gunheat.compiler;

import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;

/** Finds the types and packages that source names. Source wins over a class that was made of it earlier. */
final class Names implements INameEnvironment {
    @Override
    public NameEnvironmentAnswer findType(char[][] parts) {
        return find(CharOperation.concatWith(parts, '/'));
    }

    @Override
    public NameEnvironmentAnswer findType(char[] simpleName, char[][] packageParts) {
        return find(CharOperation.concatWith(packageParts, simpleName, '/'));
    }

    private static NameEnvironmentAnswer find(char[] name) {
        char[] path = Host.text(Host.SOURCE_OF, name);
        if (path != null) {
            return new NameEnvironmentAnswer(new SourceFile(path), null);
        }
        byte[] content = Host.classFile(name);
        if (content == null) {
            return null;
        }
        try {
            return new NameEnvironmentAnswer(new ClassFileReader(content, name), null);
        } catch (ClassFormatException damage) {
            // The compiler then says where the source needs it.
            return null;
        }
    }

    @Override
    public boolean isPackage(char[][] parentParts, char[] simpleName) {
        return Host.isPackage(CharOperation.concatWith(parentParts, simpleName, '/'));
    }

    @Override
    public void cleanup() {}
}
