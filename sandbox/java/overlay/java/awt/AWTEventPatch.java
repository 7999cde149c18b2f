package java.awt;

/** The library's own initialiser connects the class to a window system. */
class AWTEventPatch {
    static {
        Toolkit.loadLibraries();
    }
}
