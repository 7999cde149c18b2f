package java.util.zip;

import gunheat.io.Entry;
import gunheat.zip.Encoder;
import java.util.Arrays;

/** Gathers its input, and compresses it a large part at a time. The bytes differ from zlib's, and are about as few. */
public class Deflater {
    public static final int DEFLATED = 8;
    public static final int NO_COMPRESSION = 0;
    public static final int BEST_SPEED = 1;
    public static final int BEST_COMPRESSION = 9;
    public static final int DEFAULT_COMPRESSION = -1;
    public static final int DEFAULT_STRATEGY = 0;
    public static final int FILTERED = 1;
    public static final int HUFFMAN_ONLY = 2;
    public static final int NO_FLUSH = 0;
    public static final int SYNC_FLUSH = 2;
    public static final int FULL_FLUSH = 3;

    private static final int WINDOW = 32768;
    private static final int MAX_GATHERED = 8 * WINDOW;
    private static final int DEFAULT_LEVEL = 6;
    /** How many earlier places are tried for a match, at each level. */
    private static final int[] TRIES = {-1, 2, 4, 8, 12, 16, 32, 64, 128, 256};
    private static final int HEADER = 0x789C;
    private static final int HEADER_WITH_DICTIONARY = 0x78BB;

    private final boolean wrapped;
    private int level;
    private int strategy;
    private Encoder encoder;
    private final Adler32 checksum = new Adler32();
    private byte[] input;
    private int inputAt;
    private int inputEnd;
    /** What lies before compressedEnd is kept for matches to refer to. */
    private byte[] gathered;
    private int compressedEnd;
    private int gatheredEnd;
    private boolean begun;
    private boolean flushed;
    private boolean finishing;
    private boolean closed;
    private long bytesRead;
    private long bytesWritten;

    public Deflater() {
        this(DEFAULT_COMPRESSION, false);
    }

    public Deflater(int level) {
        this(level, false);
    }

    public Deflater(int level, boolean nowrap) {
        wrapped = !nowrap;
        this.level = checked(level);
        restart();
    }

    private static int checked(int level) {
        if (level < DEFAULT_COMPRESSION || level > BEST_COMPRESSION) {
            throw new IllegalArgumentException("invalid compression level");
        }
        return level == DEFAULT_COMPRESSION ? DEFAULT_LEVEL : level;
    }

    private void restart() {
        encoder = new Encoder();
        checksum.reset();
        gathered = new byte[1024];
        inputAt = inputEnd;
        compressedEnd = 0;
        gatheredEnd = 0;
        begun = false;
        flushed = false;
        finishing = false;
        closed = false;
        bytesRead = 0;
        bytesWritten = 0;
    }

    public void reset() {
        restart();
    }

    public void setLevel(int wanted) {
        level = checked(wanted);
    }

    public void setStrategy(int wanted) {
        if (wanted < DEFAULT_STRATEGY || wanted > HUFFMAN_ONLY) {
            throw new IllegalArgumentException("invalid strategy");
        }
        strategy = wanted;
    }

    public void setInput(byte[] bytes) {
        setInput(bytes, 0, bytes.length);
    }

    public void setInput(byte[] bytes, int offset, int length) {
        Entry.checkRange(bytes.length, offset, length);
        input = bytes;
        inputAt = offset;
        inputEnd = offset + length;
    }

    public void setDictionary(byte[] dictionary) {
        setDictionary(dictionary, 0, dictionary.length);
    }

    public void setDictionary(byte[] dictionary, int offset, int length) {
        if (begun) {
            throw new IllegalArgumentException("a dictionary must come before the data");
        }
        checksum.update(dictionary, offset, length);
        begin(HEADER_WITH_DICTIONARY);
        writeChecksum();
        checksum.reset();
        gatheredEnd = Math.min(length, WINDOW);
        compressedEnd = gatheredEnd;
        gathered = Arrays.copyOfRange(dictionary, offset + length - gatheredEnd, offset + length);
    }

    private void begin(int header) {
        if (wrapped && !begun) {
            encoder.put(Short.reverseBytes((short) header), 16);
        }
        begun = true;
    }

    private void writeChecksum() {
        if (wrapped) {
            encoder.put(Integer.reverseBytes(getAdler()), 32);
        }
    }

    public boolean needsInput() {
        return inputAt == inputEnd;
    }

    public void finish() {
        finishing = true;
    }

    boolean shouldFinish() {
        return finishing;
    }

    public boolean finished() {
        return closed && encoder.delivered == encoder.produced;
    }

    public int deflate(byte[] output) {
        return deflate(output, 0, output.length, NO_FLUSH);
    }

    public int deflate(byte[] output, int offset, int length) {
        return deflate(output, offset, length, NO_FLUSH);
    }

    public int deflate(byte[] output, int offset, int length, int flush) {
        Entry.checkRange(output.length, offset, length);
        if (flush != NO_FLUSH && flush != SYNC_FLUSH && flush != FULL_FLUSH) {
            throw new IllegalArgumentException("invalid kind of flush");
        }
        if (gathered == null) {
            throw new NullPointerException("Deflater has been closed");
        }
        if (!closed) {
            advance(flush);
        }
        int count = Math.min(length, encoder.produced - encoder.delivered);
        System.arraycopy(encoder.output, encoder.delivered, output, offset, count);
        encoder.delivered += count;
        if (encoder.delivered == encoder.produced) {
            encoder.delivered = 0;
            encoder.produced = 0;
        }
        bytesWritten += count;
        return count;
    }

    private void advance(int flush) {
        begin(HEADER);
        while (!needsInput()) {
            gather();
        }
        if (finishing) {
            compress(true);
            writeChecksum();
            closed = true;
        } else if (flush != NO_FLUSH && !flushed) {
            compress(false);
            encoder.flush();
            flushed = true;
        }
        if (flush == FULL_FLUSH) {
            keepOnly(0);
        }
    }

    private void gather() {
        if (gatheredEnd == MAX_GATHERED) {
            compress(false);
        }
        int count = Math.min(inputEnd - inputAt, MAX_GATHERED - gatheredEnd);
        if (gatheredEnd + count > gathered.length) {
            gathered = Arrays.copyOf(gathered, Math.min(2 * (gatheredEnd + count), MAX_GATHERED));
        }
        System.arraycopy(input, inputAt, gathered, gatheredEnd, count);
        if (wrapped) {
            checksum.update(input, inputAt, count);
        }
        inputAt += count;
        gatheredEnd += count;
        bytesRead += count;
        flushed = false;
    }

    private void compress(boolean last) {
        int tries = strategy == HUFFMAN_ONLY && level != NO_COMPRESSION ? 0 : TRIES[level];
        encoder.compress(gathered, compressedEnd, gatheredEnd, tries, last);
        keepOnly(Math.min(gatheredEnd, WINDOW));
    }

    private void keepOnly(int count) {
        System.arraycopy(gathered, gatheredEnd - count, gathered, 0, count);
        gatheredEnd = count;
        compressedEnd = count;
    }

    public int getAdler() {
        return (int) checksum.getValue();
    }

    public int getTotalIn() {
        return (int) bytesRead;
    }

    public long getBytesRead() {
        return bytesRead;
    }

    public int getTotalOut() {
        return (int) bytesWritten;
    }

    public long getBytesWritten() {
        return bytesWritten;
    }

    public void end() {
        gathered = null;
    }
}
