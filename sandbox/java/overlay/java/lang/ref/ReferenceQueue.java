package java.lang.ref;

/** The collector never adds to a queue. */
public class ReferenceQueue<T> {
    private Reference<?> head;

    public ReferenceQueue() {}

    void add(Reference<? extends T> reference) {
        reference.nextInQueue = head;
        reference.enqueued = true;
        head = reference;
    }

    @SuppressWarnings("unchecked")
    public Reference<? extends T> poll() {
        Reference<?> first = head;
        if (first != null) {
            head = first.nextInQueue;
            first.enqueued = false;
        }
        return (Reference<? extends T>) first;
    }
}
