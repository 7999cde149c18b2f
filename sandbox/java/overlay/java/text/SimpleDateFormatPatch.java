package java.text;

import gunheat.text.DateNames;

class SimpleDateFormatPatch {
    private SimpleDateFormatPatch(String pattern) {}

    public SimpleDateFormatPatch() {
        this(DateNames.pattern(DateFormat.SHORT, DateFormat.SHORT));
    }
}
