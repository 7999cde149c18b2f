package java.util.zip;

import java.nio.ByteBuffer;

final class ZipUtilsPatch {
    /** This replaces an initialiser that prepares for zlib. */
    static ByteBuffer defaultBuf = null;
}
