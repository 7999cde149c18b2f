package java.io;

import static java.io.ObjectStreamConstants.TC_BASE;
import static java.io.ObjectStreamConstants.TC_BLOCKDATA;
import static java.io.ObjectStreamConstants.TC_BLOCKDATALONG;
import static java.io.ObjectStreamConstants.TC_MAX;
import static java.io.ObjectStreamConstants.TC_RESET;

import gunheat.io.Entry;

/** Reads what BlockOutput writes. It looks at most one byte ahead. */
final class BlockInput extends InputStream {
    private static final int NOTHING = -2;
    static final int CHUNK = 1024;

    private final InputStream in;
    private final ObjectReader reader;
    /** It holds what readChunk has read. */
    final byte[] chunk = new byte[CHUNK];
    private int peeked = NOTHING;
    boolean inBlocks;
    /** How much of the current block is unread. */
    int remaining;
    /** It is set once a class has read its fields, if the stream has nothing more for that class. */
    boolean ended;

    BlockInput(InputStream in, ObjectReader reader) {
        this.in = in;
        this.reader = reader;
    }

    /** Returns the next byte, whether in a block or not, or -1. */
    int peek() throws IOException {
        if (peeked < 0) {
            peeked = in.read();
        }
        return peeked;
    }

    int take() throws IOException {
        int value = peek();
        if (value < 0) {
            throw new EOFException();
        }
        peeked = NOTHING;
        return value;
    }

    /** Moves on to a block that has unread bytes, and reports whether there is one before the next object. */
    boolean findData() throws IOException {
        while (remaining == 0 && !ended) {
            int tag = peek();
            if (tag == TC_RESET) {
                take();
                reader.reset();
            } else if (tag == TC_BLOCKDATA) {
                take();
                remaining = take();
            } else if (tag == TC_BLOCKDATALONG) {
                take();
                int size = take() << 24 | take() << 16 | take() << 8 | take();
                if (size < 0) {
                    throw new StreamCorruptedException("a block has a negative length");
                }
                remaining = size;
            } else if (tag >= 0 && (tag < TC_BASE || tag > TC_MAX)) {
                throw ObjectReader.unexpected(tag);
            } else {
                break;
            }
        }
        return remaining > 0;
    }

    @Override
    public int read() throws IOException {
        return read(chunk, 0, 1) < 0 ? -1 : chunk[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
        Entry.checkRange(bytes.length, offset, count);
        if (count == 0) {
            return 0;
        }
        if (!inBlocks) {
            return readPlain(bytes, offset, count);
        }
        if (!findData()) {
            return -1;
        }
        int got = readPlain(bytes, offset, Math.min(count, remaining));
        if (got < 0) {
            throw new StreamCorruptedException("the stream ends inside a block");
        }
        remaining -= got;
        return got;
    }

    private int readPlain(byte[] bytes, int offset, int count) throws IOException {
        if (peeked < 0) {
            return in.read(bytes, offset, count);
        }
        bytes[offset] = (byte) take();
        return 1;
    }

    void readFully(byte[] bytes, int offset, int count) throws IOException {
        Entry.checkRange(bytes.length, offset, count);
        for (int done = 0; done < count; ) {
            int got = read(bytes, offset + done, count - done);
            if (got < 0) {
                throw new EOFException();
            }
            done += got;
        }
    }

    void readChunk(int count) throws IOException {
        readFully(chunk, 0, count);
    }

    /** Returns a number of the chunk, without a sign unless it has 8 bytes. */
    long numberAt(int offset, int size) {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits = bits << 8 | chunk[offset + i] & 0xFF;
        }
        return bits;
    }

    long readNumber(int size) throws IOException {
        readChunk(size);
        return numberAt(0, size);
    }

    /** Reads text behind its length, which takes a given number of bytes. */
    String readText(int lengthSize) throws IOException {
        StringBuilder text = new StringBuilder();
        int character = 0;
        int following = 0;
        for (long left = readNumber(lengthSize); left > 0; left -= CHUNK) {
            int count = (int) Math.min(left, CHUNK);
            readChunk(count);
            for (int i = 0; i < count; i++) {
                int value = chunk[i] & 0xFF;
                if (value >= 0xF0 || following > 0 != (value >> 6 == 2)) {
                    throw new UTFDataFormatException("the text is malformed");
                }
                if (following > 0) {
                    character = character << 6 | value & 0x3F;
                    following--;
                } else {
                    following = value < 0x80 ? 0 : value < 0xE0 ? 1 : 2;
                    character = following == 0 ? value : value & 0x3F >> following;
                }
                if (following == 0) {
                    text.append((char) character);
                }
            }
        }
        if (following > 0) {
            throw new UTFDataFormatException("the text ends inside a character");
        }
        return text.toString();
    }

    @Override
    public int available() throws IOException {
        if (!inBlocks) {
            return in.available() + (peeked < 0 ? 0 : 1);
        }
        return findData() ? remaining : 0;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
