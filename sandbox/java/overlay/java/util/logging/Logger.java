package java.util.logging;

import java.text.MessageFormat;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Writes to the bot's log. Like a JVM's console handler, that takes nothing below INFO. There are no others. */
public class Logger {
    public static final String GLOBAL_LOGGER_NAME = "global";
    private static final Map<String, Logger> NAMED = new HashMap<>();

    private final String name;
    private Level level;

    private Logger(String name) {
        this.name = name;
    }

    public static Logger getLogger(String name) {
        return NAMED.computeIfAbsent(name, Logger::new);
    }

    public static Logger getGlobal() {
        return getLogger(GLOBAL_LOGGER_NAME);
    }

    public static Logger getAnonymousLogger() {
        return new Logger(null);
    }

    public String getName() {
        return name;
    }

    public Level getLevel() {
        return level;
    }

    public void setLevel(Level level) {
        this.level = level;
    }

    public boolean isLoggable(Level wanted) {
        return level != Level.OFF && wanted.intValue() >= (level == null ? Level.INFO : level).intValue();
    }

    public void log(Level level, String message, Throwable thrown) {
        if (isLoggable(level) && level.intValue() >= Level.INFO.intValue()) {
            System.err.println(level + ": " + message);
            if (thrown != null) {
                thrown.printStackTrace();
            }
        }
    }

    public void log(Level level, String message) {
        log(level, message, (Throwable) null);
    }

    public void log(Level level, Supplier<String> message) {
        if (isLoggable(level)) {
            log(level, message.get());
        }
    }

    public void log(Level level, String message, Object parameter) {
        log(level, message, new Object[] {parameter});
    }

    public void log(Level level, String message, Object[] parameters) {
        if (isLoggable(level)) {
            boolean plain = message == null || parameters == null || !message.contains("{");
            log(level, plain ? message : MessageFormat.format(message, parameters));
        }
    }

    public void severe(String message) {
        log(Level.SEVERE, message);
    }

    public void warning(String message) {
        log(Level.WARNING, message);
    }

    public void info(String message) {
        log(Level.INFO, message);
    }

    public void config(String message) {
        log(Level.CONFIG, message);
    }

    public void fine(String message) {
        log(Level.FINE, message);
    }

    public void finer(String message) {
        log(Level.FINER, message);
    }

    public void finest(String message) {
        log(Level.FINEST, message);
    }
}
