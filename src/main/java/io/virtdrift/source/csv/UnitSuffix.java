package io.virtdrift.source.csv;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The units that Grafana and spreadsheets write after a formatted number. */
final class UnitSuffix {
    private static final Map<String, BigDecimal> FACTORS = factors();

    private UnitSuffix() {}

    /** What turns a value with this suffix into its base unit, or null if it is none that we know. */
    static @Nullable BigDecimal factor(String suffix) {
        return FACTORS.get(suffix);
    }

    private static Map<String, BigDecimal> factors() {
        Map<String, Double> factors = new HashMap<>();
        List<String> bases = List.of(
                "", "B", "b", "B/s", "b/s", "Bps", "bps", "bit/s", "p/s", "pps", "Hz", "W", "io/s", "iops", "ops",
                "ops/s", "req/s", "reqps", "rd/s", "wr/s", "c/s", "/s", "°C");
        for (String base : bases) {
            factors.put(base, 1.0);
            factors.put("k" + base, 1e3);
            for (int power = 1; power <= 5; power++) {
                char prefix = "KMGTP".charAt(power - 1);
                factors.put(prefix + base, Math.pow(1000, power));
                factors.put(prefix + "i" + base, Math.pow(1024, power));
            }
        }
        factors.putAll(Map.of("%", 0.01, "Mil", 1e6, "Bil", 1e9, "Tri", 1e12, "mp/s", 1e-3));
        // Both the micro sign and the Greek letter are in use.
        factors.putAll(Map.of("ns", 1e-9, "us", 1e-6, "\u00b5s", 1e-6, "\u03bcs", 1e-6, "ms", 1e-3, "s", 1.0));
        Map.of("min", 60.0, "hour", 3600.0, "day", 86_400.0, "week", 604_800.0).forEach((word, seconds) -> {
            factors.put(word, seconds);
            factors.put(word + "s", seconds);
        });
        return factors.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        unit -> BigDecimal.valueOf(unit.getValue()).stripTrailingZeros()));
    }
}
