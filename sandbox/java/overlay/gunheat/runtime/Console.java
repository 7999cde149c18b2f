package gunheat.runtime;

import java.io.OutputStream;
import java.util.Objects;

/** The bot's log. */
public final class Console extends OutputStream {
    @Override
    public void write(int value) {
        Wasi.print(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        Wasi.print(bytes, offset, length);
    }
}
