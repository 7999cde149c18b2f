package gunheat.robot;

import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;
import gunheat.robot.Abi.TankField;
import gunheat.runtime.Memory;
import gunheat.runtime.Utf8;

/** The memory that the robot shares with the host, and the queue of requests in it. */
public final class Block {
    private Block() {}

    private static final int QUEUE_CAPACITY = (Slot.WORDS - Slot.QUEUE_START) / 2;

    /** This only keeps the block from being collected. It is read through its address, which needs no checks. */
    private static byte[] storage;
    private static int address;
    private static int queued;

    private static native void attach(int address);

    private static native void exchange();

    /** Conditions explains these two. */
    static native int listUntested(int address, int length);

    static native void skipTests(int count);

    static void open() {
        storage = new byte[Slot.TEXT_START + Slot.TEXT_CAPACITY + 8];
        address = Memory.elementsOf(storage) + 7 & -8;
        attach(address);
    }

    static double get(int slot) {
        return Memory.getDouble(address + 8 * slot);
    }

    static int getInt(int slot) {
        return (int) get(slot);
    }

    static boolean isSet(int slot) {
        return get(slot) != 0;
    }

    static int time() {
        return getInt(Slot.TANK + TankField.TIME);
    }

    private static void put(int slot, double value) {
        Memory.putDouble(address + 8 * slot, value);
    }

    /** Queues a request that can wait for the next exchange. */
    static void order(int op, double value) {
        if (queued == QUEUE_CAPACITY) {
            flush();
        }
        put(Slot.QUEUE_START + 2 * queued, op);
        put(Slot.QUEUE_START + 2 * queued + 1, value);
        queued++;
    }

    static void order(int op, boolean value) {
        order(op, value ? 1 : 0);
    }

    /** Gives the next request one of its earlier numbers. */
    static void argument(double value) {
        order(Op.ARG, value);
    }

    static boolean hasOrders() {
        return queued > 0;
    }

    /** Hands over what is queued, so that the tank's values show its effect. */
    static void flush() {
        if (queued > 0) {
            Conditions.reportSkipped();
            put(Slot.QUEUE_LENGTH, queued);
            queued = 0;
            exchange();
        }
    }

    /** Makes a request at once, and returns its answer. */
    public static double ask(int op, double value) {
        order(op, value);
        flush();
        return get(Slot.ANSWER);
    }

    /** Makes a request that waits, and returns the next directive. */
    static int await(int op, double value) {
        order(op, value);
        flush();
        return getInt(Slot.NEXT_DIRECTIVE);
    }

    static int textAddress() {
        return address + Slot.TEXT_START;
    }

    /** Sets the text of the next request, cut to what fits. */
    static void putBytes(byte[] bytes) {
        int length = Math.min(bytes.length, Slot.TEXT_CAPACITY);
        Memory.copy(address + Slot.TEXT_START, Memory.elementsOf(bytes), length);
        put(Slot.TEXT_LENGTH, length);
    }

    public static void putText(String text) {
        putBytes(Utf8.encode(text));
    }

    /** Is putText for when no memory is left. */
    static void putAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            Memory.putByte(address + Slot.TEXT_START + i, text.charAt(i));
        }
        put(Slot.TEXT_LENGTH, text.length());
    }

    static byte[] bytes() {
        byte[] bytes = new byte[getInt(Slot.TEXT_LENGTH)];
        Memory.copy(Memory.elementsOf(bytes), address + Slot.TEXT_START, bytes.length);
        return bytes;
    }

    /** Decodes the host's text, which is UTF-8, without the library's charsets. */
    static String text() {
        byte[] bytes = bytes();
        StringBuilder text = new StringBuilder(bytes.length);
        for (int i = 0; i < bytes.length; ) {
            int code = bytes[i++] & 0xFF;
            int following = code < 0xC0 ? 0 : code < 0xE0 ? 1 : code < 0xF0 ? 2 : 3;
            if (following > 0) {
                code &= 0x3F >> following;
            }
            for (; following > 0 && i < bytes.length; following--) {
                code = code << 6 | bytes[i++] & 0x3F;
            }
            if (code > Character.MAX_VALUE) {
                text.append(Character.highSurrogate(code)).append(Character.lowSurrogate(code));
            } else {
                text.append((char) code);
            }
        }
        return text.toString();
    }
}
