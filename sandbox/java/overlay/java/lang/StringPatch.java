package java.lang;

import gunheat.runtime.Layout;
import gunheat.runtime.Memory;
import gunheat.runtime.Utf8;
import java.util.HashMap;

final class StringPatch {
    private static HashMap<Object, String> interned;

    public byte[] getBytes() {
        return Utf8.encode((String) (Object) this);
    }

    public String intern() {
        if (interned == null) {
            interned = new HashMap<>();
            for (int entry = Layout.literalsStart; entry < Layout.rootsStart; entry += 4) {
                String literal = (String) Memory.objectAt(Memory.getInt(entry));
                interned.put(literal, literal);
            }
        }
        String self = (String) (Object) this;
        String earlier = interned.putIfAbsent(self, self);
        return earlier == null ? self : earlier;
    }
}
