package robocode;

import gunheat.io.RobotFileStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

abstract class RobocodeFileOutputStreamPatch extends OutputStream {
    private final FileOutputStream out;
    private final String fileName;

    RobocodeFileOutputStreamPatch(String path, boolean append) throws IOException {
        fileName = path;
        out = new RobotFileStream(path, append);
    }
}
