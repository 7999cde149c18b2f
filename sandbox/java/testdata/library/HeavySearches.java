import java.util.Random;

/** Searches for strings in strings, and asks for the same powers again, both of which the overlay speeds up. */
public class HeavySearches {
    static String text(Random random, String letters, int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append(letters.charAt(random.nextInt(letters.length())));
        }
        return text.toString();
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        for (String letters : new String[] {"ab", "\0\1\u0080\u00ff", "\u0100\u0101", "\0\1\u0100\u8000\uffff"}) {
            long digest = 0;
            for (int i = 0; i < 3000; i++) {
                String text = text(random, letters, random.nextInt(120));
                String pattern = text(random, letters, random.nextInt(4));
                if (i % 2 == 0 && !text.isEmpty()) {
                    pattern = text.substring(random.nextInt(text.length())) + pattern;
                }
                int start = random.nextInt(40) - 5;
                digest = digest * 31 + text.indexOf(pattern) + 7 * text.indexOf(pattern, start);
                // What lies beyond a builder's length must not be found.
                StringBuilder builder = new StringBuilder(text);
                builder.setLength(text.length() / 2);
                digest = digest * 31 + builder.indexOf(pattern);
            }
            System.out.println(digest);
        }
        double[] specials = {0.0, -0.0, 1, -1, 2, 0.5, Double.NaN, Double.POSITIVE_INFINITY};
        long digest = 0;
        for (int i = 0; i < 20_000; i++) {
            double base = i % 3 == 0 ? specials[random.nextInt(specials.length)] : random.nextInt(60) - 10;
            double exponent = i % 5 == 0 ? specials[random.nextInt(specials.length)] : random.nextInt(30) / 4.0 - 3;
            digest = digest * 31 + Double.doubleToLongBits(StrictMath.pow(base, exponent));
        }
        System.out.println(digest);
    }
}
