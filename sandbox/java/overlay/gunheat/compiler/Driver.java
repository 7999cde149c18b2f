package gunheat.compiler;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

/** Runs ecj on the host's files, and gives the host the classes or the mistakes. */
public final class Driver {
    private Driver() {}

    public static void main(String[] arguments) {
        char[][] paths = CharOperation.splitOn('\n', Host.text(Host.ROOTS, CharOperation.NO_CHAR));
        ICompilationUnit[] files = new ICompilationUnit[paths.length];
        for (int i = 0; i < paths.length; i++) {
            files[i] = new SourceFile(paths[i]);
        }
        Compiler compiler = new Compiler(
                new Names(),
                DefaultErrorHandlingPolicies.exitAfterAllProblems(),
                options(),
                Driver::accept,
                new DefaultProblemFactory(null),
                new PrintWriter(System.out),
                null);
        compiler.compile(files);
    }

    private static CompilerOptions options() {
        String release = new String(Host.text(Host.RELEASE, CharOperation.NO_CHAR));
        Map<String, String> settings = new HashMap<>();
        settings.put(CompilerOptions.OPTION_Compliance, release);
        settings.put(CompilerOptions.OPTION_Source, release);
        settings.put(CompilerOptions.OPTION_TargetPlatform, release);
        settings.put(CompilerOptions.OPTION_LineNumberAttribute, CompilerOptions.GENERATE);
        settings.put(CompilerOptions.OPTION_SourceFileAttribute, CompilerOptions.GENERATE);
        return new CompilerOptions(settings);
    }

    private static void accept(CompilationResult result) {
        if (result.hasErrors()) {
            for (CategorizedProblem mistake : result.getErrors()) {
                Host.report(result.getFileName(), mistake.getMessage().toCharArray(), mistake.getSourceStart());
            }
            return;
        }
        for (ClassFile compiled : result.getClassFiles()) {
            Host.deliver(compiled.fileName(), compiled.getBytes());
        }
    }
}
