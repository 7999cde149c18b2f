package java.awt.event;

import java.awt.Toolkit;

/** The library's own initialiser connects the class to a window system. */
class InputEventPatch {
    static {
        Toolkit.loadLibraries();
    }
}
