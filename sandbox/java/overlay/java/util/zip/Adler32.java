package java.util.zip;

import gunheat.io.Entry;

public class Adler32 implements Checksum {
    private static final int MODULUS = 65521;

    private int sum = 1;
    private int sumOfSums;

    @Override
    public void update(int value) {
        sum = (sum + (value & 0xFF)) % MODULUS;
        sumOfSums = (sumOfSums + sum) % MODULUS;
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        Entry.checkRange(bytes.length, offset, length);
        // No array that fits in memory can make these overflow.
        long first = sum;
        long second = sumOfSums;
        for (int i = offset; i < offset + length; i++) {
            first += bytes[i] & 0xFF;
            second += first;
        }
        sum = (int) (first % MODULUS);
        sumOfSums = (int) (second % MODULUS);
    }

    @Override
    public long getValue() {
        return (long) sumOfSums << 16 | sum;
    }

    @Override
    public void reset() {
        sum = 1;
        sumOfSums = 0;
    }
}
