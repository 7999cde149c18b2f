package java.lang.ref;

/** Every reference is strong: only the program itself clears one. */
public abstract class Reference<T> {
    private T referent;
    private ReferenceQueue<? super T> queue;
    Reference<?> nextInQueue;
    boolean enqueued;

    Reference(T referent) {
        this.referent = referent;
    }

    Reference(T referent, ReferenceQueue<? super T> queue) {
        this.referent = referent;
        this.queue = queue;
    }

    public T get() {
        return referent;
    }

    public final boolean refersTo(T object) {
        return referent == object;
    }

    public void clear() {
        referent = null;
    }

    public boolean isEnqueued() {
        return enqueued;
    }

    public boolean enqueue() {
        referent = null;
        if (queue == null) {
            return false;
        }
        queue.add(this);
        queue = null;
        return true;
    }

    public static void reachabilityFence(Object object) {}
}
