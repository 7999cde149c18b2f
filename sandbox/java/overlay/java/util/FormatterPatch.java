package java.util;

import java.util.regex.Pattern;

/** The library reads formats with a regular expression, and asks DecimalFormat how to group digits. */
final class FormatterPatch {
    private static Pattern fsPattern = null;

    private List<FormatStringPatch> parse(String format) {
        List<FormatStringPatch> parts = new ArrayList<>();
        for (int at = 0; at < format.length(); ) {
            int percent = format.indexOf('%', at);
            if (percent == at) {
                FormatSpecifierPatch specifier = new FormatSpecifierPatch(format, at + 1);
                parts.add(specifier);
                at = specifier.end;
            } else {
                int end = percent < 0 ? format.length() : percent;
                parts.add(new FixedStringPatch(format, at, end));
                at = end;
            }
        }
        return parts;
    }

    interface FormatStringPatch {}

    static class FixedStringPatch implements FormatStringPatch {
        private String s;
        private int start;
        private int end;

        FixedStringPatch(String format, int start, int end) {
            s = format;
            this.start = start;
            this.end = end;
        }
    }

    static class ConversionPatch {
        static native boolean isGeneral(char conversion);

        static native boolean isCharacter(char conversion);

        static native boolean isInteger(char conversion);

        static native boolean isFloat(char conversion);
    }

    static class FormatSpecifierPatch implements FormatStringPatch {
        private static final String DIGITS = "0123456789";
        private static final int UPPERCASE = 1 << 1;
        private static final int ZERO_PAD = 1 << 5;
        private static final int GROUP = 1 << 6;

        private int flags;
        private int width = -1;
        private int precision = -1;
        private boolean dt;
        private char c;
        /** Where the specifier ends in its format. */
        int end;

        /** Reads [index$][flags][width][.precision][t]conversion. */
        FormatSpecifierPatch(String format, int start) {
            int afterIndex = skip(format, start, DIGITS);
            int flagsStart = afterIndex > start && format.startsWith("$", afterIndex) ? afterIndex + 1 : start;
            int widthStart = skip(format, flagsStart, "-#+ 0,(<");
            int precisionStart = skip(format, widthStart, DIGITS);
            boolean hasPrecision = format.startsWith(".", precisionStart);
            int last = hasPrecision ? skip(format, precisionStart + 1, DIGITS) : precisionStart;
            if (last == precisionStart + 1 || !isConversionAt(format, last)) {
                throw new UnknownFormatConversionException(
                        start < format.length() ? format.substring(start, start + 1) : "%");
            }
            index(format, flagsStart > start ? start : -1, flagsStart);
            flags(format, flagsStart, widthStart);
            width(format, precisionStart > widthStart ? widthStart : -1, precisionStart);
            precision(format, hasPrecision ? precisionStart : -1, last);
            dt = "tT".indexOf(format.charAt(last)) >= 0 && isConversionAt(format, last + 1);
            if (dt && format.charAt(last++) == 'T') {
                flags |= UPPERCASE;
            }
            conversion(format.charAt(last));
            end = last + 1;
            check();
        }

        private static int skip(String format, int at, String characters) {
            while (at < format.length() && characters.indexOf(format.charAt(at)) >= 0) {
                at++;
            }
            return at;
        }

        private static boolean isConversionAt(String format, int at) {
            char letter = at < format.length() ? format.charAt(at) : ' ';
            return letter == '%' || letter >= 'a' && letter <= 'z' || letter >= 'A' && letter <= 'Z';
        }

        private void check() {
            if (dt) {
                checkDateTime();
            } else if (ConversionPatch.isFloat(c)) {
                checkFloat();
            } else if (ConversionPatch.isInteger(c)) {
                checkInteger();
            } else if (ConversionPatch.isGeneral(c)) {
                checkGeneral();
            } else if (ConversionPatch.isCharacter(c)) {
                checkCharacter();
            } else {
                checkText();
            }
        }

        /** Appends a number's digits from an offset on, with any commas and leading zeros. */
        private StringBuilder localizedMagnitude(FormatterPatch formatter, StringBuilder text, CharSequence digits,
                int offset, int style, int minimumWidth, Locale locale) {
            StringBuilder result = text == null ? new StringBuilder() : text;
            int start = result.length();
            int point = offset;
            while (point < digits.length() && digits.charAt(point) != '.') {
                point++;
            }
            for (int i = offset; i < digits.length(); i++) {
                if ((style & GROUP) != 0 && i > offset && i < point && (point - i) % 3 == 0) {
                    result.append(',');
                }
                result.append(digits.charAt(i));
            }
            while ((style & ZERO_PAD) != 0 && result.length() < minimumWidth) {
                result.insert(start, '0');
            }
            return result;
        }

        private native void index(String format, int start, int end);

        private native void flags(String format, int start, int end);

        private native void width(String format, int start, int end);

        private native void precision(String format, int start, int end);

        private native void conversion(char letter);

        private native void checkDateTime();

        private native void checkGeneral();

        private native void checkCharacter();

        private native void checkInteger();

        private native void checkFloat();

        private native void checkText();
    }
}
