package java.io;

import gunheat.io.Entry;

/** The bytes of an object stream. What a program writes by itself goes in blocks, each behind its length. */
final class BlockOutput extends OutputStream {
    private static final int MAX_BLOCK = 1024;
    private static final int MAX_SHORT_BLOCK = 255;

    private final OutputStream out;
    private final byte[] buffer = new byte[MAX_BLOCK];
    private int length;
    private boolean inBlocks;

    BlockOutput(OutputStream out) {
        this.out = out;
    }

    /** Returns how it was before. */
    boolean setInBlocks(boolean wanted) throws IOException {
        boolean before = inBlocks;
        if (wanted != before) {
            drain();
            inBlocks = wanted;
        }
        return before;
    }

    void drain() throws IOException {
        int count = length;
        if (count == 0) {
            return;
        }
        length = 0;
        if (inBlocks && count <= MAX_SHORT_BLOCK) {
            out.write(new byte[] {ObjectStreamConstants.TC_BLOCKDATA, (byte) count}, 0, 2);
        } else if (inBlocks) {
            byte[] header = {ObjectStreamConstants.TC_BLOCKDATALONG, 0, 0, (byte) (count >> 8), (byte) count};
            out.write(header, 0, header.length);
        }
        out.write(buffer, 0, count);
    }

    @Override
    public void write(int value) throws IOException {
        if (length == MAX_BLOCK) {
            drain();
        }
        buffer[length++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        Entry.checkRange(bytes.length, offset, count);
        for (int done = 0; done < count; ) {
            if (length == MAX_BLOCK) {
                drain();
            }
            int part = Math.min(count - done, MAX_BLOCK - length);
            System.arraycopy(bytes, offset + done, buffer, length, part);
            length += part;
            done += part;
        }
    }

    /** Writes the low bytes of a number, the highest first. */
    void writeNumber(long bits, int size) throws IOException {
        for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
            write((int) (bits >> shift));
        }
    }

    /** Measures text in Java's variant of UTF-8, which has two bytes for NUL and three for each surrogate. */
    static int encodedLength(String text) {
        int size = 0;
        for (int i = 0; i < text.length(); i++) {
            size += 1 + followingBytes(text.charAt(i));
        }
        return size;
    }

    private static int followingBytes(char character) {
        return character >= 0x800 ? 2 : character >= 0x80 || character == 0 ? 1 : 0;
    }

    /** Writes text behind its length, which takes a given number of bytes. */
    void writeText(String text, int lengthSize) throws IOException {
        int size = encodedLength(text);
        if (lengthSize == 2 && size > 0xFFFF) {
            throw new UTFDataFormatException("the text takes " + size + " bytes, and at most 65535 fit");
        }
        writeNumber(size, lengthSize);
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            int following = followingBytes(character);
            write(following == 0 ? character : 0xFF80 >> following | character >> 6 * following);
            while (following-- > 0) {
                write(0x80 | character >> 6 * following & 0x3F);
            }
        }
    }

    @Override
    public void flush() throws IOException {
        drain();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        flush();
        out.close();
    }
}
