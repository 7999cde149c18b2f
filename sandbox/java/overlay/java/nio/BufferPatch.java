package java.nio;

import jdk.internal.misc.ScopedMemoryAccess;
import jdk.internal.misc.Unsafe;

/** The library's initialiser would bring in buffers that lie outside the heap. */
abstract class BufferPatch {
    static Unsafe UNSAFE = Unsafe.getUnsafe();
    static ScopedMemoryAccess SCOPED_MEMORY_ACCESS = ScopedMemoryAccess.getScopedMemoryAccess();
}
