package java.util;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** The library reads files through channels. */
final class ScannerPatch {
    private ScannerPatch(InputStream source, Charset charset) {}

    ScannerPatch(File file) throws FileNotFoundException {
        this(new FileInputStream(file), Charset.defaultCharset());
    }

    ScannerPatch(File file, CharsetDecoder decoder) throws FileNotFoundException {
        this(new FileInputStream(file), decoder.charset());
    }
}
