package java.text;

import java.util.Currency;
import java.util.Locale;

/** Every locale has the symbols of the United States. */
class DecimalFormatSymbolsPatch {
    private Locale locale;
    private char zeroDigit;
    private char digit;
    private char decimalSeparator;
    private char monetarySeparator;
    private char groupingSeparator;
    private char monetaryGroupingSeparator;
    private char patternSeparator;
    private char exponential;
    private String exponentialSeparator;
    private String infinity;
    private String NaN;
    private String currencySymbol;
    private String intlCurrencySymbol;
    private Currency currency;

    public static DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols(locale);
    }

    private void initialize(Locale locale) {
        this.locale = locale;
        zeroDigit = '0';
        digit = '#';
        decimalSeparator = '.';
        monetarySeparator = '.';
        groupingSeparator = ',';
        monetaryGroupingSeparator = ',';
        patternSeparator = ';';
        exponential = 'E';
        exponentialSeparator = "E";
        infinity = "\u221E";
        NaN = "NaN";
        currencySymbol = "$";
        intlCurrencySymbol = "USD";
        setMinusSign('-');
        setPercent('%');
        setPerMill('\u2030');
    }

    private void initializeCurrency(Locale locale) {
        if (currency == null) {
            currency = Currency.getInstance(locale);
        }
    }

    /** No symbol has marks of direction around it. */
    private char findNonFormatChar(String symbol, char otherwise) {
        return symbol.isEmpty() ? otherwise : symbol.charAt(0);
    }

    public native void setMinusSign(char sign);

    public native void setPercent(char sign);

    public native void setPerMill(char sign);
}
