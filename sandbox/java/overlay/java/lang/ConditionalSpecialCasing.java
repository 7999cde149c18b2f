package java.lang;

import java.util.Locale;

/** The changes of case that depend on more than one character. No language has rules of its own here. */
final class ConditionalSpecialCasing {
    private ConditionalSpecialCasing() {}

    private static final int DOTTED_CAPITAL_I = 0x130;
    private static final int CAPITAL_SIGMA = 0x3A3;
    private static final int FINAL_SIGMA = 0x3C2;

    static int toLowerCaseEx(String text, int index, Locale locale) {
        int code = text.codePointAt(index);
        if (code == DOTTED_CAPITAL_I) {
            return Character.ERROR;
        }
        if (code == CAPITAL_SIGMA && isLetterAt(text, index - 1) && !isLetterAt(text, index + 1)) {
            return FINAL_SIGMA;
        }
        return Character.toLowerCase(code);
    }

    private static boolean isLetterAt(String text, int index) {
        return index >= 0 && index < text.length() && Character.isLetter(text.charAt(index));
    }

    static char[] toLowerCaseCharArray(String text, int index, Locale locale) {
        return new char[] {'i', '\u0307'};
    }

    static int toUpperCaseEx(String text, int index, Locale locale) {
        return Character.toUpperCaseEx(text.codePointAt(index));
    }

    static char[] toUpperCaseCharArray(String text, int index, Locale locale) {
        return Character.toUpperCaseCharArray(text.codePointAt(index));
    }
}
