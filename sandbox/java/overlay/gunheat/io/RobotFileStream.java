package gunheat.io;

import java.io.FileOutputStream;
import java.io.IOException;

/** What a RobocodeFileOutputStream writes to. Robocode lets a robot have only a few open. */
public final class RobotFileStream extends FileOutputStream {
    private static final int MAX_OPEN = 5;
    private static int open;

    private boolean closed;

    public RobotFileStream(String path, boolean append) throws IOException {
        super(path, append);
        if (open == MAX_OPEN) {
            throw new SecurityException("A robot may have only " + MAX_OPEN + " streams open: close each after use.");
        }
        open++;
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            open--;
        }
        closed = true;
        super.close();
    }
}
