package java.text;

import java.util.Locale;

abstract class NumberFormatPatch {
    private static final int CURRENCYSTYLE = 1;
    private static final int PERCENTSTYLE = 2;
    private static final int INTEGERSTYLE = 4;

    private static NumberFormat getInstance(Locale locale, NumberFormat.Style compactStyle, int kind) {
        if (compactStyle != null) {
            throw new UnsupportedOperationException("java.text.CompactNumberFormat is not available to robots");
        }
        DecimalFormat format = new DecimalFormat(patternOf(kind), new DecimalFormatSymbols(locale));
        format.setParseIntegerOnly(kind == INTEGERSTYLE);
        return format;
    }

    private static String patternOf(int kind) {
        switch (kind) {
            case CURRENCYSTYLE:
                return "\u00A4#,##0.00";
            case PERCENTSTYLE:
                return "#,##0%";
            case INTEGERSTYLE:
                return "#,##0";
            default:
                return "#,##0.###";
        }
    }
}
