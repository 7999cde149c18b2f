package jdk.internal.util;

/** The properties that a JVM would be started with. None is set. */
public final class StaticProperty {
    private StaticProperty() {}

    public static String javaPropertiesDate() {
        return null;
    }
}
