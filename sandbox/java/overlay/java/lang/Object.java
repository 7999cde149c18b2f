package java.lang;

import gunheat.runtime.Heap;

/** There is one thread, so nobody waits for a notification, and none can come. Nothing is ever finalised. */
public class Object {
    public Object() {}

    public final native Class<?> getClass();

    public int hashCode() {
        return Heap.identityHash(this);
    }

    public boolean equals(Object other) {
        return this == other;
    }

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        return Heap.copyOf(this);
    }

    public String toString() {
        return getClass().getName() + "@" + Integer.toHexString(hashCode());
    }

    public final void notify() {}

    public final void notifyAll() {}

    public final native void wait() throws InterruptedException;

    public final void wait(long millis) throws InterruptedException {}

    public final void wait(long millis, int nanos) throws InterruptedException {}

    protected void finalize() throws Throwable {}
}
