package java.util;

import java.io.Serializable;

/** A currency has only its code. Every locale has the dollar. */
public final class Currency implements Serializable {
    private static final long serialVersionUID = -158308464356906721L;
    private static final Map<String, Currency> KNOWN = new HashMap<>();

    private final String currencyCode;

    private Currency(String code) {
        currencyCode = code;
    }

    public static Currency getInstance(String code) {
        if (code.length() != 3) {
            throw new IllegalArgumentException("a currency's code has three letters");
        }
        return KNOWN.computeIfAbsent(code, Currency::new);
    }

    public static Currency getInstance(Locale locale) {
        return getInstance("USD");
    }

    public String getCurrencyCode() {
        return currencyCode;
    }

    public String getSymbol() {
        return currencyCode.equals("USD") ? "$" : currencyCode;
    }

    public String getSymbol(Locale locale) {
        return getSymbol();
    }

    private Object readResolve() {
        return getInstance(currencyCode);
    }

    @Override
    public String toString() {
        return currencyCode;
    }
}
