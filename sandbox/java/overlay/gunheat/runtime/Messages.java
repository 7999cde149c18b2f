package gunheat.runtime;

/** The translator calls this in place of the library's own String.format, for a literal with only %s, %d and %X. */
final class Messages {
    private Messages() {}

    static String format(String format, Object[] values) {
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (int i = 0; i < format.length(); i++) {
            if (format.charAt(i) != '%') {
                text.append(format.charAt(i));
            } else if (format.charAt(++i) != 'X') {
                text.append(values[next++]);
            } else {
                for (char digit : Integer.toHexString(((Number) values[next++]).intValue()).toCharArray()) {
                    text.append(digit < 'a' ? digit : (char) (digit - 'a' + 'A'));
                }
            }
        }
        return text.toString();
    }
}
