package org.eclipse.jdt.internal.compiler.util;

import gunheat.compiler.Texts;
import java.util.Properties;

/** Fills in, without reflection, those of the general messages that can be part of an error. */
final class MessagesPatch {
    public static String parser_endOfFile;
    public static String parser_endOfConstructor;
    public static String parser_endOfMethod;
    public static String parser_endOfInitializer;
    public static String compilation_internalError;
    public static String compilation_unresolvedProblem;
    public static String compilation_unresolvedProblems;
    public static String unnamed_patterns_and_vars;
    public static String compact_source_and_instance_main_methods;
    public static String flexible_constructor_bodies;
    public static String primitives_in_patterns;
    public static String module_imports;

    public static void initializeMessages(String bundle, Class<?> owner) {
        Properties texts = Texts.load("messages.properties");
        parser_endOfFile = texts.getProperty("parser_endOfFile");
        parser_endOfConstructor = texts.getProperty("parser_endOfConstructor");
        parser_endOfMethod = texts.getProperty("parser_endOfMethod");
        parser_endOfInitializer = texts.getProperty("parser_endOfInitializer");
        compilation_internalError = texts.getProperty("compilation_internalError");
        compilation_unresolvedProblem = texts.getProperty("compilation_unresolvedProblem");
        compilation_unresolvedProblems = texts.getProperty("compilation_unresolvedProblems");
        unnamed_patterns_and_vars = texts.getProperty("unnamed_patterns_and_vars");
        compact_source_and_instance_main_methods = texts.getProperty("compact_source_and_instance_main_methods");
        flexible_constructor_bodies = texts.getProperty("flexible_constructor_bodies");
        primitives_in_patterns = texts.getProperty("primitives_in_patterns");
        module_imports = texts.getProperty("module_imports");
    }

    /** The others are reports of progress, which nobody reads. */
    public static String bind(String message, Object[] values) {
        String text = message == null ? "" : message;
        for (int i = 0; values != null && i < values.length; i++) {
            text = text.replace("{" + i + "}", String.valueOf(values[i]));
        }
        return text;
    }
}
