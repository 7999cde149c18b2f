package java.text;

class DecimalFormatPatch {
    private DecimalFormatPatch(String pattern) {}

    public DecimalFormatPatch() {
        this("#,##0.###");
    }

    /** The library's short cut for two common patterns is more code than it is worth. */
    String fastFormat(double number) {
        return null;
    }
}
