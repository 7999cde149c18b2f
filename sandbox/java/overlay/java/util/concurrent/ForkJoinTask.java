package java.util.concurrent;

/** A task runs as soon as it is forked. BigInteger multiplies large numbers through these. */
public abstract class ForkJoinTask<V> {
    private boolean done;
    private short tag;

    public ForkJoinTask() {}

    public abstract V getRawResult();

    protected abstract void setRawResult(V value);

    protected abstract boolean exec();

    public final ForkJoinTask<V> fork() {
        if (!done) {
            done = exec();
        }
        return this;
    }

    public final V invoke() {
        return fork().getRawResult();
    }

    public final V join() {
        return invoke();
    }

    public final boolean compareAndSetForkJoinTaskTag(short expected, short value) {
        if (tag != expected) {
            return false;
        }
        tag = value;
        return true;
    }

    public final boolean isDone() {
        return done;
    }
}
