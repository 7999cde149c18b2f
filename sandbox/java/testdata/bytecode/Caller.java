/** Calls the classes that the test assembles, whose files replace those that are compiled from here. */
public class Caller {
    public static void main(String[] args) {
        for (int i = 0; i < 7; i++) {
            System.out.println(Subroutines.run(i) + " " + Tangled.run(i) + " " + Shuffled.run(i));
        }
    }
}

class Subroutines {
    static native int run(int value);
}

class Tangled {
    static native int run(int value);
}

class Shuffled {
    static native int run(int value);
}
