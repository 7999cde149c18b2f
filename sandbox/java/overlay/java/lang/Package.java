package java.lang;

import java.util.HashMap;

public class Package {
    private static HashMap<String, Package> known;

    private final String name;

    private Package(String name) {
        this.name = name;
    }

    static Package named(String name) {
        if (known == null) {
            known = new HashMap<>();
        }
        known.putIfAbsent(name, new Package(name));
        return known.get(name);
    }

    public String getName() {
        return name;
    }

    /** Robocode does not read a jar's manifest for this either. */
    public String getImplementationVersion() {
        return null;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return "package " + name;
    }
}
