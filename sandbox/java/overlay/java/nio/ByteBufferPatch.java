package java.nio;

abstract class ByteBufferPatch {
    public static ByteBuffer allocateDirect(int capacity) {
        return ByteBuffer.allocate(capacity);
    }
}
