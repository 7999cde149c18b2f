package java.util.stream;

/** A parallel stream runs in sequence. */
abstract class AbstractPipelinePatch {
    public final boolean isParallel() {
        return false;
    }
}
