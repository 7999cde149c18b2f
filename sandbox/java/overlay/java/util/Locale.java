package java.util;

import java.io.Serializable;

/** A locale has its name, but every one formats and parses as that of the United States does. */
public final class Locale implements Cloneable, Serializable {
    private static final long serialVersionUID = 9149081749638150636L;

    public enum Category { DISPLAY, FORMAT }

    public static final Locale ROOT = new Locale("");
    public static final Locale ENGLISH = new Locale("en");
    public static final Locale FRENCH = new Locale("fr");
    public static final Locale GERMAN = new Locale("de");
    public static final Locale ITALIAN = new Locale("it");
    public static final Locale JAPANESE = new Locale("ja");
    public static final Locale KOREAN = new Locale("ko");
    public static final Locale CHINESE = new Locale("zh");
    public static final Locale US = new Locale("en", "US");
    public static final Locale UK = new Locale("en", "GB");
    public static final Locale CANADA = new Locale("en", "CA");
    public static final Locale CANADA_FRENCH = new Locale("fr", "CA");
    public static final Locale FRANCE = new Locale("fr", "FR");
    public static final Locale GERMANY = new Locale("de", "DE");
    public static final Locale ITALY = new Locale("it", "IT");
    public static final Locale JAPAN = new Locale("ja", "JP");
    public static final Locale KOREA = new Locale("ko", "KR");
    public static final Locale CHINA = new Locale("zh", "CN");
    public static final Locale TAIWAN = new Locale("zh", "TW");
    public static final Locale PRC = CHINA;
    public static final Locale SIMPLIFIED_CHINESE = CHINA;
    public static final Locale TRADITIONAL_CHINESE = TAIWAN;

    private final String language;
    private final String country;
    private final String variant;

    public Locale(String language) {
        this(language, "", "");
    }

    public Locale(String language, String country) {
        this(language, country, "");
    }

    public Locale(String language, String country, String variant) {
        this.language = recased(language, 'A', 'a');
        this.country = recased(country, 'a', 'A');
        this.variant = Objects.requireNonNull(variant);
    }

    /** String's own changes of case need a locale. */
    private static String recased(String name, char from, char to) {
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= from && letters[i] <= from + 'z' - 'a') {
                letters[i] = (char) (letters[i] - from + to);
            }
        }
        return new String(letters);
    }

    public static Locale of(String language) {
        return new Locale(language);
    }

    public static Locale of(String language, String country) {
        return new Locale(language, country);
    }

    public static Locale of(String language, String country, String variant) {
        return new Locale(language, country, variant);
    }

    /** Only the language and the country are kept. */
    public static Locale forLanguageTag(String tag) {
        String[] parts = tag.split("-", -1);
        String country = "";
        for (int i = 1; i < parts.length && i < 3 && country.isEmpty(); i++) {
            country = parts[i].length() == 2 ? parts[i] : "";
        }
        return new Locale(parts[0].equals("und") ? "" : parts[0], country);
    }

    public static Locale getDefault() {
        return US;
    }

    public static Locale getDefault(Category category) {
        return US;
    }

    public static void setDefault(Locale locale) {
        Objects.requireNonNull(locale);
    }

    public static void setDefault(Category category, Locale locale) {
        Objects.requireNonNull(locale);
    }

    public static Locale[] getAvailableLocales() {
        return new Locale[] {ROOT, ENGLISH, US};
    }

    public String getLanguage() {
        return language;
    }

    public String getCountry() {
        return country;
    }

    public String getVariant() {
        return variant;
    }

    public String getScript() {
        return "";
    }

    public boolean hasExtensions() {
        return false;
    }

    public String getUnicodeLocaleType(String key) {
        return null;
    }

    public Locale stripExtensions() {
        return this;
    }

    public String toLanguageTag() {
        return (language.isEmpty() ? "und" : language) + (country.isEmpty() ? "" : "-" + country);
    }

    @Override
    public String toString() {
        if (!variant.isEmpty()) {
            return language + "_" + country + "_" + variant;
        }
        return country.isEmpty() ? language : language + "_" + country;
    }

    @Override
    public boolean equals(Object other) {
        return this == other || other instanceof Locale && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return (language.hashCode() * 31 * 31 + country.hashCode()) * 31 + variant.hashCode();
    }

    @Override
    public Object clone() {
        return new Locale(language, country, variant);
    }
}
