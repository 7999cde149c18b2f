package java.time.zone;

import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import sun.util.calendar.ZoneInfoFile;

/** Universal time is the only zone with a name. */
public final class ZoneRulesProvider {
    private ZoneRulesProvider() {}

    public static Set<String> getAvailableZoneIds() {
        return new HashSet<>(Arrays.asList(ZoneInfoFile.getZoneIds()));
    }

    public static ZoneRules getRules(String id, boolean forCaching) {
        if (!getAvailableZoneIds().contains(id)) {
            throw new ZoneRulesException("Unknown time-zone ID: " + id);
        }
        return ZoneRules.of(ZoneOffset.UTC);
    }
}
