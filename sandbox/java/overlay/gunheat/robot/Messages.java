package gunheat.robot;

import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;
import gunheat.runtime.Utf8;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import robocode.MessageEvent;

/** A team's messages. A String travels as text, which teammates in other languages can read and write too. */
final class Messages {
    private Messages() {}

    private static final int MAX_BYTES = 32 * 1024;

    static void send(Serializable message, int[] seats) throws IOException {
        boolean isObject = !(message instanceof String);
        byte[] bytes = isObject ? serialize(message) : Utf8.encode((String) message);
        if (bytes.length > MAX_BYTES) {
            throw new IOException("a message may have up to " + MAX_BYTES + " bytes, and this has " + bytes.length);
        }
        for (int seat : seats) {
            Block.putBytes(bytes);
            Block.argument(seat);
            Block.ask(Op.SEND_TO, isObject ? 1 : 0);
        }
    }

    private static byte[] serialize(Serializable message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream stream = new ObjectOutputStream(bytes)) {
            stream.writeObject(message);
        }
        return bytes.toByteArray();
    }

    /** Makes the event that the host has written. As in Robocode, a message that cannot be read is logged and lost. */
    static MessageEvent read() {
        try {
            Serializable message = Block.isSet(Slot.EVENT_IS_OBJECT) ? deserialize(Block.bytes()) : Block.text();
            return new MessageEvent(Names.at(Slot.EVENT_SEAT), message);
        } catch (IOException | ClassNotFoundException unreadable) {
            System.out.println("SYSTEM: a teammate's message could not be read: " + unreadable);
            return null;
        }
    }

    private static Serializable deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
        return (Serializable) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }
}
