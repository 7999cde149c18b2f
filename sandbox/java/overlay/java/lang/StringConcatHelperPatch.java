package java.lang;

import jdk.internal.misc.Unsafe;

/** Joining two strings needs nothing of Unsafe. */
final class StringConcatHelperPatch {
    private static Unsafe UNSAFE = null;

    /** The upper half of the argument is the coder, and the lower half the number of characters. */
    static byte[] newArray(long lengthAndCoder) {
        return new byte[(int) lengthAndCoder << (int) (lengthAndCoder >> 32)];
    }
}
