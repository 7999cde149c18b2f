package gunheat.runtime;

/** What differs from one program to the next. The translator writes these methods. */
public final class Program {
    private Program() {}

    /** Calls the main class's main method, with the program's arguments. */
    static native void main();

    /** Makes an instance of the robot's class. */
    public static native Object newRobot();

    /** Lists the paths of the files that are part of the module. */
    static native String[] resourceNames();

    /** Returns those files, in the same order. */
    static native byte[][] resources();

    static native boolean collectsAlways();
}
