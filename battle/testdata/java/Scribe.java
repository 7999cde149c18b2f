package probe;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.Writer;
import robocode.AdvancedRobot;
import robocode.RobocodeFileOutputStream;
import robocode.RobocodeFileWriter;

/** Writes in the first round, and in the second reads that back, and then goes too far. */
public class Scribe extends AdvancedRobot {
    @Override
    public void run() {
        try {
            if (getRoundNum() == 0) {
                write();
            } else {
                overreach();
            }
        } catch (IOException | SecurityException failure) {
            out.println(failure);
        }
        while (true) {
            fire(3);
        }
    }

    private void write() throws IOException {
        out.println("a new file has " + getDataFile("notes").length() + " bytes: " + getDataFile("notes").exists());
        for (int i = 0; i < 6; i++) {
            try (Writer notes = new RobocodeFileWriter(getDataFile("notes").getPath(), true)) {
                notes.write("ab");
            }
        }
        out.println(getDataQuotaAvailable() + " bytes are left");
        for (int i = 1; i <= 6; i++) {
            new RobocodeFileOutputStream(getDataFile("open" + i));
        }
    }

    private void overreach() throws IOException {
        out.println(new BufferedReader(new FileReader(getDataFile("notes"))).readLine());
        out.println(getDataDirectory().list().length + " files");
        new FileReader("elsewhere.txt").close();
    }
}
