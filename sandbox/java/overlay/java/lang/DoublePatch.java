package java.lang;

/** The library trims the zeros with a regular expression, which Formatter would always bring along. */
final class DoublePatch {
    private static final long IMPLIED_BIT = 1L << 52;

    public static String toHexString(double number) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        long bits = Double.doubleToRawLongBits(number);
        // The implied bit keeps the fraction's leading zeros.
        String digits = Long.toHexString(bits & IMPLIED_BIT - 1 | IMPLIED_BIT);
        int end = digits.length();
        while (end > 2 && digits.charAt(end - 1) == '0') {
            end--;
        }
        int exponent = number == 0 ? 0 : Math.max(Math.getExponent(number), Double.MIN_EXPONENT);
        String whole = Math.abs(number) < Double.MIN_NORMAL ? "0x0." : "0x1.";
        return (bits < 0 ? "-" : "") + whole + digits.substring(1, end) + "p" + exponent;
    }
}
