package gunheat.robot;

import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;

/** The tanks' names. Each is always the same String, since robots compare them with ==. */
final class Names {
    private Names() {}

    private static String[] bySeat;

    /** Returns null for no seat. Asking the host replaces the block's text. */
    static String of(int seat) {
        if (seat < 0) {
            return null;
        }
        if (bySeat == null) {
            bySeat = new String[Block.getInt(Slot.SEATS)];
        }
        if (bySeat[seat] == null) {
            Block.ask(Op.GET_NAME, seat);
            bySeat[seat] = Block.text();
        }
        return bySeat[seat];
    }

    /** Returns the name of the seat that a slot holds. */
    static String at(int slot) {
        return of(Block.getInt(slot));
    }
}
