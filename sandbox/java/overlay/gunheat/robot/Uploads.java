package gunheat.robot;

import gunheat.robot.Abi.Op;
import gunheat.runtime.DataFolder;
import java.io.File;
import java.util.ArrayList;

/** Reads the files that were uploaded with the robot, for its data folder. */
final class Uploads implements DataFolder.Source {
    private static boolean makesEmptyFiles;

    static void open(String robotClass, boolean makesEmptyFiles) {
        Uploads.makesEmptyFiles = makesEmptyFiles;
        DataFolder.open(robotClass, new Uploads());
    }

    static File dataFile(String name) {
        return DataFolder.file(name, makesEmptyFiles);
    }

    @Override
    public String[] names() {
        ArrayList<String> names = new ArrayList<>();
        while (Block.ask(Op.GET_DATA_NAME, names.size()) != 0) {
            names.add(Block.text());
        }
        return names.toArray(new String[0]);
    }

    @Override
    public byte[] read(String name) {
        byte[] content = null;
        int filled = 0;
        do {
            Block.putText(name);
            int size = (int) Block.ask(Op.READ_DATA, filled);
            if (size < 0) {
                return null;
            }
            byte[] part = Block.bytes();
            if (content == null) {
                content = new byte[size];
            }
            System.arraycopy(part, 0, content, filled, part.length);
            filled += part.length;
        } while (filled < content.length);
        return content;
    }

    /** Robocode puts such a robot out of the round, whether or not it catches the exception. */
    @Override
    public void refused(String message) {
        Block.putText("\n" + message);
        Block.ask(Op.CRASH, 0);
    }
}
