package sun.nio.cs;

/** The other names of the charsets that there are. */
final class StandardCharsets {
    private StandardCharsets() {}

    static String[] aliases_UTF_8() {
        return new String[] {"UTF8"};
    }

    static String[] aliases_ISO_8859_1() {
        return new String[] {"ISO8859_1", "ISO8859-1", "ISO_8859_1", "ISO_8859-1", "8859_1", "latin1"};
    }

    static String[] aliases_US_ASCII() {
        return new String[] {"ASCII", "ISO646-US"};
    }

    static String[] aliases_UTF_16() {
        return new String[] {"UTF16", "UTF_16", "Unicode", "UnicodeBig"};
    }

    static String[] aliases_UTF_16BE() {
        return new String[] {"UTF_16BE", "UnicodeBigUnmarked"};
    }

    static String[] aliases_UTF_16LE() {
        return new String[] {"UTF_16LE", "UnicodeLittleUnmarked"};
    }

    static String[] aliases_MS1252() {
        return new String[] {"Cp1252"};
    }
}
