package jdk.internal.math;

import jdk.internal.math.FloatingDecimal.ASCIIToBinaryConverter;
import jdk.internal.math.FloatingDecimal.PreparedASCIIToBinaryBuffer;

/** The library reads hexadecimal numbers with a regular expression, which parseDouble would always bring along. */
final class FloatingDecimalPatch {
    /** Any number overflows or vanishes with an exponent beyond this. */
    private static final long HUGE_EXPONENT = 1L << 40;

    /** The caller has trimmed the text, and has seen that an optional sign and 0x begin it. */
    static ASCIIToBinaryConverter parseHexString(String text) {
        int at = text.charAt(0) == '0' ? 2 : 3;
        long significand = 0;
        long exponent = 0;
        int digits = 0;
        boolean fraction = false;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            int digit = "0123456789abcdef".indexOf(c >= 'A' ? c | ' ' : c);
            if (c == '.' && !fraction) {
                fraction = true;
                continue;
            }
            if (digit < 0) {
                break;
            }
            digits++;
            if (significand < 1L << 58) {
                significand = significand << 4 | digit;
                exponent -= fraction ? 4 : 0;
            } else {
                // For rounding, all that matters of further digits is whether any is not zero.
                significand |= Integer.signum(digit);
                exponent += fraction ? 0 : 4;
            }
        }
        if (digits == 0 || at == text.length() || (text.charAt(at) | ' ') != 'p') {
            throw malformed(text);
        }
        exponent += readExponent(text, at + 1);
        double sign = text.charAt(0) == '-' ? -1 : 1;
        return new PreparedASCIIToBinaryBuffer(sign * rounded(significand, exponent, 53, -1074),
                (float) (sign * rounded(significand, exponent, 24, -149)));
    }

    private static long readExponent(String text, int at) {
        int end = text.length() - ("fFdD".indexOf(text.charAt(text.length() - 1)) >= 0 ? 1 : 0);
        boolean negative = text.startsWith("-", at);
        if (negative || text.startsWith("+", at)) {
            at++;
        }
        if (at >= end) {
            throw malformed(text);
        }
        long size = 0;
        for (; at < end; at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                throw malformed(text);
            }
            size = Math.min(10 * size + digit, HUGE_EXPONENT);
        }
        return negative ? -size : size;
    }

    /** Rounds to the nearest number of so many bits, or to the even one of two. */
    private static double rounded(long significand, long exponent, int bits, int lowestExponent) {
        long excess = Math.max(Long.SIZE - Long.numberOfLeadingZeros(significand) - bits, lowestExponent - exponent);
        if (excess >= Long.SIZE - 1) {
            return 0;
        }
        if (excess > 0) {
            significand = significand + (1L << excess - 1) - 1 + (significand >> excess & 1) >> excess;
            exponent += excess;
        }
        return Math.scalb((double) significand, (int) Math.min(exponent, Short.MAX_VALUE));
    }

    private static NumberFormatException malformed(String text) {
        return new NumberFormatException("For input string: \"" + text + "\"");
    }
}
