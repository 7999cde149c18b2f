package gunheat.zip;

import static gunheat.zip.Format.DISTANCE_BASE;
import static gunheat.zip.Format.DISTANCE_BITS;
import static gunheat.zip.Format.END_OF_BLOCK;
import static gunheat.zip.Format.FIRST_LENGTH;
import static gunheat.zip.Format.LENGTH_BASE;
import static gunheat.zip.Format.LENGTH_BITS;
import static gunheat.zip.Format.LENGTH_ORDER;
import static gunheat.zip.Format.REPEAT;

import java.util.Arrays;

/** Compresses data into DEFLATE blocks, each of whichever kind comes out shortest. */
public final class Encoder {
    private static final int MAX_TOKENS = 16384;
    private static final int MAX_STORED = 0xFFFF;
    private static final int MAX_LENGTH_CODE_BITS = 7;

    /** The caller takes what lies between delivered and produced. */
    public byte[] output = new byte[512];
    public int delivered;
    public int produced;
    private long bits;
    private int bitCount;

    private byte[] data;
    private boolean storeOnly;
    private int blockStart;
    private int blockEnd;
    /** A token is a byte, or a match's distance above the 9 bits of its length. */
    private int[] tokens;
    private int tokenCount;
    private final int[] literalCounts = new int[Format.LITERAL_CODES];
    private final int[] distanceCounts = new int[Format.DISTANCE_CODES];
    private int extraBits;

    /** Compresses a part of an array, which may refer to what lies before it. With negative tries, it only stores. */
    public void compress(byte[] bytes, int start, int end, int tries, boolean last) {
        data = bytes;
        storeOnly = tries < 0;
        blockStart = start;
        blockEnd = start;
        tokens = new int[Math.min(end - start, MAX_TOKENS)];
        new Matcher(bytes, end, Math.max(tries, 0)).encode(start, this);
        writeBlock(last);
        if (last) {
            put(0, -bitCount & 7);
        }
    }

    /** Writes an empty block, after which a reader has all that has been compressed. */
    public void flush() {
        writeStored(false);
    }

    /** Writes the low bits of a value, the lowest first. */
    public void put(int value, int count) {
        bits |= (value & (1L << count) - 1) << bitCount;
        for (bitCount += count; bitCount >= 8; bitCount -= 8) {
            if (produced == output.length) {
                output = Arrays.copyOf(output, 2 * produced);
            }
            output[produced++] = (byte) bits;
            bits >>>= 8;
        }
    }

    private void add(int token, int size) {
        if (tokenCount == MAX_TOKENS) {
            writeBlock(false);
        }
        tokens[tokenCount++] = token;
        blockEnd += size;
    }

    void addLiteral(byte value) {
        add(value & 0xFF, 1);
        literalCounts[value & 0xFF]++;
    }

    void addMatch(int length, int distance) {
        add(distance << 9 | length, length);
        literalCounts[FIRST_LENGTH + lengthCode(length)]++;
        distanceCounts[distanceCode(distance)]++;
        extraBits += LENGTH_BITS[lengthCode(length)] + DISTANCE_BITS[distanceCode(distance)];
    }

    private static int lengthCode(int length) {
        int beyond = length - Format.MIN_MATCH;
        int extra = Math.max(29 - Integer.numberOfLeadingZeros(beyond), 0);
        return length == Format.MAX_MATCH ? LENGTH_BASE.length - 1 : 4 * extra + (beyond >> extra);
    }

    private static int distanceCode(int distance) {
        int extra = Math.max(30 - Integer.numberOfLeadingZeros(distance - 1), 0);
        return 2 * extra + (distance - 1 >> extra);
    }

    private static int bitsFor(int[] counts, byte[] lengths) {
        int total = 0;
        for (int i = 0; i < counts.length; i++) {
            total += counts[i] * lengths[i];
        }
        return total;
    }

    private void writeBlock(boolean last) {
        literalCounts[END_OF_BLOCK] = 1;
        Header header = new Header();
        int dynamicBits = header.size + bitsFor(literalCounts, header.literals)
                + bitsFor(distanceCounts, header.distances);
        int fixedBits = bitsFor(literalCounts, Format.FIXED_LITERALS) + bitsFor(distanceCounts, Format.FIXED_DISTANCES);
        int size = blockEnd - blockStart;
        int storedBits = 8 * (size + 4);
        if (size <= MAX_STORED && (storeOnly || storedBits < extraBits + Math.min(dynamicBits, fixedBits))) {
            writeStored(last);
        } else if (fixedBits <= dynamicBits) {
            put(Format.FIXED << 1 | (last ? 1 : 0), 3);
            writeTokens(Format.FIXED_LITERALS, Format.FIXED_DISTANCES);
        } else {
            put(Format.DYNAMIC << 1 | (last ? 1 : 0), 3);
            header.write();
            writeTokens(header.literals, header.distances);
        }
        Arrays.fill(literalCounts, 0);
        Arrays.fill(distanceCounts, 0);
        tokenCount = 0;
        extraBits = 0;
        blockStart = blockEnd;
    }

    private void writeStored(boolean last) {
        put(Format.STORED << 1 | (last ? 1 : 0), 3);
        put(0, -bitCount & 7);
        put(blockEnd - blockStart, 16);
        put(~(blockEnd - blockStart), 16);
        for (int at = blockStart; at < blockEnd; at++) {
            put(data[at], 8);
        }
    }

    private void writeTokens(byte[] literals, byte[] distances) {
        int[] literalCodes = Format.codesFor(literals);
        int[] distanceCodes = Format.codesFor(distances);
        for (int i = 0; i < tokenCount; i++) {
            int distance = tokens[i] >> 9;
            int value = tokens[i] & 0x1FF;
            if (distance == 0) {
                put(literalCodes[value], literals[value]);
                continue;
            }
            int code = lengthCode(value);
            put(literalCodes[FIRST_LENGTH + code], literals[FIRST_LENGTH + code]);
            put(value - LENGTH_BASE[code], LENGTH_BITS[code]);
            code = distanceCode(distance);
            put(distanceCodes[code], distances[code]);
            put(distance - DISTANCE_BASE[code], DISTANCE_BITS[code]);
        }
        put(literalCodes[END_OF_BLOCK], literals[END_OF_BLOCK]);
    }

    /** The codes that suit the current block, and how the block would describe them. */
    private final class Header {
        final byte[] literals = Huffman.lengthsFor(literalCounts, Format.MAX_BITS);
        final byte[] distances = Huffman.lengthsFor(distanceCounts, Format.MAX_BITS);
        /** How many bits the description takes. */
        int size;
        private final int literalCount = usedOf(literals);
        private final int distanceCount = usedOf(distances);
        /** Each is a symbol of the code for lengths, beneath the value of its extra bits. */
        private final int[] runs = new int[literalCount + distanceCount];
        private int runCount;
        private final int[] runCounts = new int[LENGTH_ORDER.length];
        private final byte[] runLengths;
        private int runLengthCount = LENGTH_ORDER.length;

        Header() {
            addRuns(literals, literalCount);
            addRuns(distances, distanceCount);
            runLengths = Huffman.lengthsFor(runCounts, MAX_LENGTH_CODE_BITS);
            while (runLengths[LENGTH_ORDER[runLengthCount - 1]] == 0) {
                runLengthCount--;
            }
            size += 5 + 5 + 4 + 3 * runLengthCount + bitsFor(runCounts, runLengths);
        }

        private int usedOf(byte[] lengths) {
            int used = lengths.length;
            while (lengths[used - 1] == 0) {
                used--;
            }
            return used;
        }

        private void addRuns(byte[] lengths, int count) {
            for (int at = 0; at < count; ) {
                int length = lengths[at];
                int maxRun = length == 0 ? 138 : at > 0 && lengths[at - 1] == length ? 6 : 1;
                int run = 1;
                while (run < maxRun && at + run < count && lengths[at + run] == length) {
                    run++;
                }
                int symbol = length;
                if (run < 3) {
                    runs[runCount++] = symbol;
                    at++;
                } else {
                    int kind = length != 0 ? 0 : run < Format.REPEAT_BASE[2] ? 1 : 2;
                    symbol = REPEAT + kind;
                    runs[runCount++] = run - Format.REPEAT_BASE[kind] << 8 | symbol;
                    size += Format.REPEAT_BITS[kind];
                    at += run;
                }
                runCounts[symbol]++;
            }
        }

        void write() {
            put(literalCount - FIRST_LENGTH, 5);
            put(distanceCount - 1, 5);
            put(runLengthCount - 4, 4);
            for (int i = 0; i < runLengthCount; i++) {
                put(runLengths[LENGTH_ORDER[i]], 3);
            }
            int[] codes = Format.codesFor(runLengths);
            for (int i = 0; i < runCount; i++) {
                int symbol = runs[i] & 0xFF;
                put(codes[symbol], runLengths[symbol]);
                if (symbol >= REPEAT) {
                    put(runs[i] >> 8, Format.REPEAT_BITS[symbol - REPEAT]);
                }
            }
        }
    }
}
