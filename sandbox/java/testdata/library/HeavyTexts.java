import java.io.*;
import java.math.*;
import java.nio.*;
import java.nio.charset.*;
import java.text.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.regex.*;

/** Formatting, parsing, regular expressions and charsets. */
public class HeavyTexts {
    static void show(Callable<Object> work) {
        try {
            Object result = work.call();
            System.out.println(result instanceof Object[] array ? Arrays.toString(array) : result);
        } catch (Exception failure) {
            System.out.println(failure);
        }
    }

    @SuppressWarnings("deprecation") // Robots use the constructors of Locale.
    public static void main(String[] arguments) throws Exception {
        System.out.printf("%5d|%-5d|%05d|%,d|%+d|%(d|%x|%#o|%X%n", 1, 2, -3, 1234567L, 5, -6, -1, 8, 255);
        System.out.printf("%.2f|%8.3f|%,012.1f|%e|%g|%a|%.0f%n", 1.005, -2.5f, 12345.67, 1e-7, 123456.789, 0.1, 2.5);
        show(() -> String.format("%2$s %1$S %<.1s %b %%|%-6s|%3$c|%3$h", "ab", "cd", 'y'));
        show(() -> String.format(Locale.ROOT, "%,.2f %,d %f", new BigDecimal("1234.565"),
                BigInteger.TEN.pow(20), 0 / 0.0));
        show(() -> String.format("%tF %<tT %<TB %<ta %<tZ", 86_400_000L * 400));
        for (String bad : "%|%q|%.f|%5|%-d|%0$d|%t|%.2d|%s %s|%--5d|%$d|%tq".split("\\|")) {
            show(() -> String.format(bad, 1));
        }
        for (String pattern : new String[] {"0.00", "#.##", "#,##0.0;(#)", "0.###E0", "00%", "\u00A4#"}) {
            for (double number : new double[] {0, 0.125, -1234.565, 1e15, Double.NaN, 1 / 0.0}) {
                System.out.print(new DecimalFormat(pattern).format(number) + " ");
            }
        }
        show(() -> new DecimalFormat().format(1234.56789) + NumberFormat.getPercentInstance().format(0.256));
        show(() -> NumberFormat.getCurrencyInstance(Locale.US).format(-5.5));
        show(() -> NumberFormat.getIntegerInstance().format(2.5));
        show(() -> NumberFormat.getInstance().parse("1,234.5 m"));
        show(() -> MessageFormat.format("{0} has {1,number,#.#} and {2,choice,0#none|1<{2}}", "it", 2.25, 4000));

        String numbers = "1e23| 2.5f|-0|4.9e-324|1.7976931348623159e308|NaN|x||0x1.8p1|-0X.1P-1070d|0x1.000001p0|0x1p"
                + "|0x1.00000000000008000001p0|0x1.00000000000008p0|0x1p-1075|0x1.1p-1075"
                + "|0xffp99999999999999|0x.p1|0x1";
        for (String number : numbers.split("\\|")) {
            show(() -> Double.parseDouble(number) + " " + Float.parseFloat(number));
        }
        show(() -> new BigDecimal(0.1).round(MathContext.DECIMAL64).divide(new BigDecimal("7"), 5, RoundingMode.UP));
        show(() -> BigInteger.valueOf(3).pow(9000).multiply(BigInteger.valueOf(7).pow(4000))
                .mod(BigInteger.TEN.pow(30)));
        show(() -> BigInteger.ONE.shiftLeft(70).nextProbablePrime() + " " + BigDecimal.TEN.sqrt(MathContext.DECIMAL32));

        for (String text : new String[] {"", ",", ",a,,b,,", "a", "a,b,c"}) {
            show(() -> Arrays.deepToString(new Object[] {text.split(","), text.split(",", 2), text.split(",", -1)}));
            show(() -> text.split(",").length + " " + text.split(",", 1).length + " " + text.split(",,").length);
        }
        show(() -> "a1  b22\tc".split("\\s+"));
        show(() -> "Walls (2)".replaceAll("(?i)(?<name>\\p{Alpha}+) \\((\\d)\\)", "$2 ${name}"));
        show(() -> Pattern.compile("\\b\\p{L}{2,}?(?=!)").matcher("so \u00e9t\u00e9!").results().count());
        show(() -> "x".matches("[a"));
        show(() -> new StringTokenizer("a b,c", " ,").countTokens() + String.join("-", "a", "b").concat("\u03a9"));
        show(() -> "Stra\u00dfe \u03a3\u039f\u03a3 \u0130".toLowerCase());
        show(() -> "\u00df\u00ff\ud801\udc28".toUpperCase(Locale.UK));
        show(() -> Character.isLetter('\u4e2d') + " " + Character.getNumericValue('\u0664') + " a\n b".stripIndent());
        show(() -> new StringBuilder("li").append("teral").toString().intern() == "literal");
        show(() -> new Locale("EN", "us").equals(Locale.getDefault()) + " " + Locale.forLanguageTag("de-CH"));
        Scanner scanner = new Scanner("12 3.5 word\nrest");
        show(() -> scanner.nextInt() + scanner.nextDouble() + scanner.next());
        show(() -> scanner.nextLine() + scanner.hasNextInt());

        for (String name : new String[] {"UTF8", "latin1", "US-ASCII", "UTF-16", "utf-16le", "Cp1252", "none"}) {
            show(() -> Arrays.toString("a\u00e9\u20ac".getBytes(name)));
            show(() -> new String(new byte[] {65, -128, -61, -87}, name));
        }
        show(() -> StandardCharsets.UTF_8.decode(StandardCharsets.UTF_8.encode("\u20ac1")));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new PrintStream(bytes, true, "ISO-8859-1").printf("%s", "\u00e9").close();
        show(bytes::size);
        ByteBuffer buffer = ByteBuffer.allocateDirect(99).put((byte) 1).putFloat(1.5f).putLong(-2).putShort((short) 3);
        buffer.asDoubleBuffer().put(new double[] {1, 2, 3, 4, 5, 6, 7, 8});
        show(() -> buffer.getDouble(23) + " " + buffer.order(ByteOrder.LITTLE_ENDIAN).getInt(1) + buffer.getChar(13));
        show(() -> buffer.rewind().compareTo(ByteBuffer.allocate(99).put(buffer.duplicate()).put(50, (byte) 9).flip()));
    }
}
