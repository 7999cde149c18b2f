package java.util.zip;

import gunheat.io.Entry;
import gunheat.zip.Decoder;

public class Inflater {
    private final boolean wrapped;
    /** It is null after end. */
    private Decoder decoder;
    /** It is thrown once all that came before the damage has been delivered. */
    private DataFormatException damage;
    private long bytesRead;
    private long bytesWritten;

    public Inflater() {
        this(false);
    }

    public Inflater(boolean nowrap) {
        wrapped = !nowrap;
        decoder = new Decoder(wrapped);
    }

    public void setInput(byte[] input) {
        setInput(input, 0, input.length);
    }

    public void setInput(byte[] input, int offset, int length) {
        Entry.checkRange(input.length, offset, length);
        decoder.input = input;
        decoder.inputAt = offset;
        decoder.inputEnd = offset + length;
    }

    public void setDictionary(byte[] dictionary) {
        setDictionary(dictionary, 0, dictionary.length);
    }

    public void setDictionary(byte[] dictionary, int offset, int length) {
        Adler32 checksum = new Adler32();
        checksum.update(dictionary, offset, length);
        if (wrapped && (!needsDictionary() || (int) checksum.getValue() != decoder.dictionaryChecksum)) {
            throw new IllegalArgumentException("the data does not need this dictionary");
        }
        decoder.setDictionary(dictionary, offset, length);
    }

    public int getRemaining() {
        return decoder.inputEnd - decoder.inputAt;
    }

    public boolean needsInput() {
        return getRemaining() == 0 && !hasPendingOutput();
    }

    boolean hasPendingOutput() {
        return decoder.delivered < decoder.produced || !decoder.starved && !decoder.isDone() && !needsDictionary();
    }

    public boolean needsDictionary() {
        return decoder.needsDictionary();
    }

    public boolean finished() {
        return decoder == null || decoder.isDone() && decoder.delivered == decoder.produced;
    }

    public int inflate(byte[] output) throws DataFormatException {
        return inflate(output, 0, output.length);
    }

    public int inflate(byte[] output, int offset, int length) throws DataFormatException {
        Entry.checkRange(output.length, offset, length);
        int done = 0;
        int part;
        do {
            refill();
            part = Math.min(length - done, decoder.produced - decoder.delivered);
            System.arraycopy(decoder.output, decoder.delivered, output, offset + done, part);
            decoder.delivered += part;
            done += part;
        } while (part > 0 && decoder.delivered == decoder.produced);
        if (damage != null && done == 0 && length > 0) {
            throw damage;
        }
        bytesWritten += done;
        return done;
    }

    private void refill() {
        if (damage != null || decoder.delivered < decoder.produced) {
            return;
        }
        int before = getRemaining();
        try {
            decoder.run();
        } catch (DataFormatException found) {
            damage = found;
        }
        bytesRead += before - getRemaining();
    }

    public int getAdler() {
        return needsDictionary() ? decoder.dictionaryChecksum : (int) decoder.checksum.getValue();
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

    public void reset() {
        decoder = new Decoder(wrapped);
        damage = null;
        bytesRead = 0;
        bytesWritten = 0;
    }

    public void end() {
        decoder = null;
    }
}
