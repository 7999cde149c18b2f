package java.util.zip;

import gunheat.io.Entry;

public class CRC32 implements Checksum {
    private static final int POLYNOMIAL = 0xEDB88320;
    private static final int[] REMAINDERS = new int[256];

    static {
        for (int value = 0; value < REMAINDERS.length; value++) {
            int remainder = value;
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder >>> 1 ^ (remainder & 1) * POLYNOMIAL;
            }
            REMAINDERS[value] = remainder;
        }
    }

    private int state = -1;

    @Override
    public void update(int value) {
        state = REMAINDERS[(state ^ value) & 0xFF] ^ state >>> 8;
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        Entry.checkRange(bytes.length, offset, length);
        int running = state;
        for (int i = offset; i < offset + length; i++) {
            running = REMAINDERS[(running ^ bytes[i]) & 0xFF] ^ running >>> 8;
        }
        state = running;
    }

    @Override
    public long getValue() {
        return ~state & 0xFFFFFFFFL;
    }

    @Override
    public void reset() {
        state = -1;
    }
}
