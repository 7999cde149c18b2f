package gunheat.runtime;

/** Where a module begins. */
final class Start {
    private Start() {}

    static void run() {
        Pages.start();
        try {
            Program.main();
        } catch (Throwable uncaught) {
            uncaught.printStackTrace();
            Wasi.proc_exit(1);
        }
    }
}
