package net.sf.robocode.io;

/** All that the robots' API needs of Robocode's log. */
public final class Logger {
    private Logger() {}

    public static void printlnToRobotsConsole(String line) {
        System.out.println(line);
    }
}
