package gunheat.compiler;

import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.ModuleBinding;

/** A source file. It expects no package and no class, so its name and its folder need not match them. */
final class SourceFile implements ICompilationUnit {
    private final char[] path;

    SourceFile(char[] path) {
        this.path = path;
    }

    @Override
    public char[] getFileName() {
        return path;
    }

    @Override
    public char[] getContents() {
        return Host.text(Host.TEXT, path);
    }

    @Override
    public char[] getMainTypeName() {
        return null;
    }

    @Override
    public char[][] getPackageName() {
        return null;
    }

    @Override
    public ModuleBinding module(LookupEnvironment environment) {
        return environment.UnNamedModule;
    }

    /** ecj's warnings are about style, and would bury those that say what a robot cannot use. */
    @Override
    public boolean ignoreOptionalProblems() {
        return true;
    }
}
