package org.eclipse.jdt.internal.compiler.problem;

import gunheat.compiler.Texts;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jdt.internal.compiler.util.HashtableOfInt;

final class DefaultProblemFactoryPatch {
    public HashtableOfInt messageTemplates;

    private static native int keyFromID(int id);

    /** There is one language. */
    public void setLocale(Locale ignored) {
        messageTemplates = new HashtableOfInt();
        for (Map.Entry<Object, Object> text : Texts.load("problem/messages.properties").entrySet()) {
            messageTemplates.put(keyFromID(Integer.parseInt((String) text.getKey())), text.getValue());
        }
    }
}
