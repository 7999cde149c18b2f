package gunheat.runtime;

import java.util.ArrayList;

/** The translator calls this in place of String.split, where the expression is a literal and plain text. */
final class Splitter {
    private Splitter() {}

    static String[] split(String text, String separator, int limit) {
        ArrayList<String> parts = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
            if (parts.size() + 1 == limit) {
                break;
            }
            parts.add(text.substring(start, end));
            start = end + separator.length();
        }
        parts.add(text.substring(start));
        while (limit == 0 && start > 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
            parts.remove(parts.size() - 1);
        }
        return parts.toArray(new String[parts.size()]);
    }
}
