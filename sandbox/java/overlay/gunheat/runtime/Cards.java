package gunheat.runtime;

import static gunheat.runtime.Layout.CARD;
import static gunheat.runtime.Layout.CARDS;
import static gunheat.runtime.Layout.CARD_SHIFT;
import static gunheat.runtime.Layout.MAX_CELL;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_SHIFT;

/**
 * Records where references are stored, since only there can an old object come to point to a young one.
 * The translator sets the card for each store that Java code makes to an old object.
 * A store through Memory must come here.
 */
public final class Cards {
    private Cards() {}

    public static void putReference(int address, Object value) {
        Memory.putInt(address, Memory.addressOf(value));
        Memory.putByte(CARDS + (address >>> CARD_SHIFT), 1);
    }

    static boolean isOld(Object object) {
        return Memory.getInt(Memory.addressOf(object) + Layout.HASH) < 0;
    }

    static void noteStores(int address, int length) {
        for (int card = address >>> CARD_SHIFT; card <= (address + length) >>> CARD_SHIFT; card++) {
            Memory.putByte(CARDS + card, 1);
        }
    }

    /** Marks what the old objects on the cards that are set point to. */
    static void follow() {
        int largeObject = 0;
        for (int page = Pages.first; page < Pages.end; page++) {
            int start = page << PAGE_SHIFT;
            int size = Pages.sizeAt(page);
            if (size > MAX_CELL) {
                largeObject = start;
            }
            int cards = CARDS + (start >>> CARD_SHIFT);
            if (size == Pages.FREE || !anyIsSet(cards)) {
                continue;
            }
            boolean hasCells = size > 0 && size <= MAX_CELL;
            for (int offset = 0; offset < PAGE; offset += CARD) {
                if (Memory.getByte(cards + (offset >>> CARD_SHIFT)) != 0) {
                    followCard(start + offset, hasCells ? start + offset - offset % size : largeObject);
                }
            }
        }
    }

    /** Tests all the cards of a page, eight at a time. */
    private static boolean anyIsSet(int cards) {
        long all = 0;
        for (int offset = 0; offset < PAGE / CARD; offset += 8) {
            all |= Memory.getLong(cards + offset);
        }
        return all != 0;
    }

    /** The first cell on a card may begin before the card does. */
    private static void followCard(int start, int firstCell) {
        if (firstCell < start && Marks.isSet(firstCell)) {
            Marker.followPart(firstCell, start, start + CARD);
        }
        for (long marks = Marks.ofCard(start); marks != 0; marks &= marks - 1) {
            Marker.followPart(start + 8 * Long.numberOfTrailingZeros(marks), start, start + CARD);
        }
    }

    static void clear() {
        Memory.fill(CARDS + Pages.first * (PAGE / CARD), 0, (Pages.end - Pages.first) * (PAGE / CARD));
    }
}
