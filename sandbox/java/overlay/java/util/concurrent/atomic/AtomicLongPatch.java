package java.util.concurrent.atomic;

class AtomicLongPatch {
    private static boolean VMSupportsCS8() {
        return true;
    }
}
