package gunheat.zip;

import static gunheat.zip.Format.END_OF_BLOCK;
import static gunheat.zip.Format.FIRST_LENGTH;
import static gunheat.zip.Format.MAX_MATCH;
import static gunheat.zip.Format.REPEAT;
import static gunheat.zip.Format.WINDOW;

import java.util.Arrays;
import java.util.zip.Adler32;
import java.util.zip.DataFormatException;

/**
 * Decompresses DEFLATE data, with or without zlib's wrapping. The input may end anywhere, so the work is done
 * in steps of at most 48 bits. A step that finds too few bits is taken back, and tried again with more input.
 */
public final class Decoder {
    private static final int MAX_OUTPUT = 3 * WINDOW;

    private enum Step {
        HEADER, DICTIONARY, BLOCK, STORED, LENGTH_CODE, LENGTHS, SYMBOLS, CHECKSUM, DONE
    }

    public byte[] input = new byte[0];
    public int inputAt;
    public int inputEnd;
    /** The caller takes what lies between delivered and produced. Matches may refer to what lies before. */
    public byte[] output = new byte[4 * MAX_MATCH];
    public int delivered;
    public int produced;
    /** It is set while only more input lets the work go on. */
    public boolean starved = true;
    public final Adler32 checksum = new Adler32();
    public int dictionaryChecksum;

    private final boolean wrapped;
    private Step step;
    private int summed;
    private long bits;
    /** It is negative once a step has taken more bits than there were. */
    private int bitCount;
    private boolean lastBlock;
    private int storedLeft;
    private int literalCount;
    private int lengthCodeCount;
    private byte[] lengths;
    private byte[] lengthCode;
    private int lengthsRead;
    private char[] literalTable;
    private char[] distanceTable;

    public Decoder(boolean wrapped) {
        this.wrapped = wrapped;
        step = wrapped ? Step.HEADER : Step.BLOCK;
    }

    public boolean isDone() {
        return step == Step.DONE;
    }

    public boolean needsDictionary() {
        return step == Step.DICTIONARY;
    }

    public void setDictionary(byte[] dictionary, int offset, int length) {
        int kept = Math.min(length, WINDOW);
        output = new byte[MAX_OUTPUT];
        System.arraycopy(dictionary, offset + length - kept, output, 0, kept);
        produced = kept;
        delivered = kept;
        step = Step.BLOCK;
    }

    /** Decodes what it can. All earlier output must have been delivered. */
    public void run() throws DataFormatException {
        makeRoom();
        summed = produced;
        int firstInput = inputAt;
        starved = false;
        while (step != Step.DONE && step != Step.DICTIONARY && produced + MAX_MATCH <= output.length) {
            for (; bitCount <= 48 && inputAt < inputEnd; bitCount += 8) {
                bits |= (input[inputAt++] & 0xFFL) << bitCount;
            }
            long savedBits = bits;
            int savedCount = bitCount;
            takeStep();
            if (bitCount < 0) {
                bits = savedBits;
                bitCount = savedCount;
                starved = true;
                break;
            }
        }
        sum();
        if (!starved) {
            // The bytes that were fetched ahead may belong to whatever follows the data.
            int unused = Math.min(bitCount >> 3, inputAt - firstInput);
            inputAt -= unused;
            bitCount -= 8 * unused;
            bits &= (1L << bitCount) - 1;
        }
    }

    private void makeRoom() {
        if (produced + MAX_MATCH <= output.length) {
            return;
        }
        if (output.length < MAX_OUTPUT) {
            output = Arrays.copyOf(output, Math.min(8 * output.length, MAX_OUTPUT));
        } else {
            System.arraycopy(output, produced - WINDOW, output, 0, WINDOW);
            produced = WINDOW;
            delivered = WINDOW;
        }
    }

    private void sum() {
        if (wrapped) {
            checksum.update(output, summed, produced - summed);
        }
        summed = produced;
    }

    private int take(int count) {
        int value = (int) (bits & (1L << count) - 1);
        bits >>>= count;
        bitCount -= count;
        return value;
    }

    /** Reports whether the step has had all its bits. If it has, what they say must be valid. */
    private boolean accept(boolean valid, String complaint) throws DataFormatException {
        if (bitCount >= 0 && !valid) {
            throw new DataFormatException(complaint);
        }
        return bitCount >= 0;
    }

    private void takeStep() throws DataFormatException {
        if (step == Step.SYMBOLS) {
            readSymbol();
        } else if (step == Step.STORED) {
            readStored();
        } else if (step == Step.LENGTHS) {
            readLength();
        } else if (step == Step.LENGTH_CODE) {
            readLengthCode();
        } else if (step == Step.BLOCK) {
            readBlockHeader();
        } else if (step == Step.HEADER) {
            readHeader();
        } else {
            sum();
            take(bitCount & 7);
            if (accept(Integer.reverseBytes(take(32)) == (int) checksum.getValue(), "incorrect data check")) {
                step = Step.DONE;
            }
        }
    }

    private void readHeader() throws DataFormatException {
        int header = take(8) << 8 | take(8);
        boolean hasDictionary = (header & 0x20) != 0;
        if (accept(header % 31 == 0 && (header & 0x8F00) == 0x0800, "incorrect header check") && hasDictionary) {
            dictionaryChecksum = Integer.reverseBytes(take(32));
        }
        if (bitCount >= 0) {
            step = hasDictionary ? Step.DICTIONARY : Step.BLOCK;
        }
    }

    private void readBlockHeader() throws DataFormatException {
        lastBlock = take(1) == 1;
        int kind = take(2);
        if (!accept(kind <= Format.DYNAMIC, "invalid block type")) {
            return;
        }
        if (kind == Format.STORED) {
            take(bitCount & 7);
            storedLeft = take(16);
            if (accept((storedLeft ^ take(16)) == 0xFFFF, "invalid stored block lengths")) {
                step = Step.STORED;
            }
        } else if (kind == Format.FIXED) {
            beginSymbols(Format.FIXED_LITERALS, Format.FIXED_DISTANCES);
        } else {
            literalCount = FIRST_LENGTH + take(5);
            int distanceCount = 1 + take(5);
            lengthCodeCount = 4 + take(4);
            boolean valid = literalCount <= Format.LITERAL_CODES && distanceCount <= Format.DISTANCE_CODES;
            if (accept(valid, "too many length or distance symbols")) {
                lengths = new byte[literalCount + distanceCount];
                lengthCode = new byte[Format.LENGTH_ORDER.length];
                lengthsRead = 0;
                step = Step.LENGTH_CODE;
            }
        }
    }

    private void endBlock() {
        step = !lastBlock ? Step.BLOCK : wrapped ? Step.CHECKSUM : Step.DONE;
    }

    private void readStored() {
        if (storedLeft == 0) {
            endBlock();
            return;
        }
        int value = take(8);
        if (bitCount >= 0) {
            output[produced++] = (byte) value;
            storedLeft--;
        }
    }

    private void readLengthCode() throws DataFormatException {
        lengthCode[Format.LENGTH_ORDER[lengthsRead]] = (byte) take(3);
        if (bitCount >= 0 && ++lengthsRead == lengthCodeCount) {
            literalTable = tableFor(lengthCode);
            lengthsRead = 0;
            step = Step.LENGTHS;
        }
    }

    private void readLength() throws DataFormatException {
        int symbol = decode(literalTable);
        int run = symbol - REPEAT;
        int count = run < 0 ? 1 : Format.REPEAT_BASE[run] + take(Format.REPEAT_BITS[run]);
        boolean valid = lengthsRead + count <= lengths.length && (symbol != REPEAT || lengthsRead > 0);
        if (!accept(valid, "invalid bit length repeat")) {
            return;
        }
        int length = symbol < REPEAT ? symbol : symbol == REPEAT ? lengths[lengthsRead - 1] : 0;
        Arrays.fill(lengths, lengthsRead, lengthsRead + count, (byte) length);
        lengthsRead += count;
        if (lengthsRead == lengths.length) {
            beginSymbols(Arrays.copyOf(lengths, literalCount), Arrays.copyOfRange(lengths, literalCount, lengthsRead));
        }
    }

    private void beginSymbols(byte[] literals, byte[] distances) throws DataFormatException {
        literalTable = tableFor(literals);
        distanceTable = tableFor(distances);
        step = Step.SYMBOLS;
    }

    /** For each value of the next bits, a table has the symbol that they begin with, times 16, plus its length. */
    private static char[] tableFor(byte[] codeLengths) throws DataFormatException {
        int[] codes = Format.codesFor(codeLengths);
        if (codes == null) {
            throw new DataFormatException("invalid code lengths set");
        }
        int longest = 1;
        for (byte length : codeLengths) {
            longest = Math.max(longest, length);
        }
        char[] table = new char[1 << longest];
        for (int symbol = 0; symbol < codes.length; symbol++) {
            int length = codeLengths[symbol];
            for (int at = codes[symbol]; length > 0 && at < table.length; at += 1 << length) {
                table[at] = (char) (symbol << 4 | length);
            }
        }
        return table;
    }

    private int decode(char[] table) throws DataFormatException {
        int entry = table[(int) bits & table.length - 1];
        take(entry == 0 ? Format.MAX_BITS : entry & 15);
        accept(entry != 0, "invalid code");
        return entry >> 4;
    }

    private void readSymbol() throws DataFormatException {
        int symbol = decode(literalTable);
        if (!accept(symbol < Format.LITERAL_CODES, "invalid literal/length code")) {
            return;
        }
        if (symbol < END_OF_BLOCK) {
            output[produced++] = (byte) symbol;
            return;
        }
        if (symbol == END_OF_BLOCK) {
            endBlock();
            return;
        }
        int length = Format.LENGTH_BASE[symbol - FIRST_LENGTH] + take(Format.LENGTH_BITS[symbol - FIRST_LENGTH]);
        int code = decode(distanceTable);
        int from = produced - Format.DISTANCE_BASE[code] - take(Format.DISTANCE_BITS[code]);
        if (!accept(from >= 0, "invalid distance too far back")) {
            return;
        }
        // A match may overlap its own output, and then each copy doubles what can be copied.
        for (int end = produced + length; produced < end; ) {
            int part = Math.min(end - produced, produced - from);
            System.arraycopy(output, from, output, produced, part);
            produced += part;
        }
    }
}
