package io.virtdrift.source.csv;

import io.virtdrift.sample.Unit;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A unit as Grafana and spreadsheets write it after a formatted number.
 *
 * @param factor turns a value with this suffix into its base unit
 */
record UnitSuffix(BigDecimal factor, Unit unit) {
    private static final Map<String, UnitSuffix> KNOWN = known();

    /** Null if it is none that we know. */
    static @Nullable UnitSuffix of(String suffix) {
        return KNOWN.get(suffix);
    }

    private static Map<String, UnitSuffix> known() {
        Map<String, UnitSuffix> known = new HashMap<>();
        Map.of(
                        Unit.NONE,
                        List.of("", "b", "Hz", "W", "°C"),
                        Unit.BYTES,
                        List.of("B"),
                        Unit.BYTES_PER_SECOND,
                        List.of("B/s", "Bps"),
                        Unit.BITS_PER_SECOND,
                        List.of("b/s", "bps", "bit/s"),
                        Unit.PER_SECOND,
                        List.of(
                                "p/s", "pps", "io/s", "iops", "ops", "ops/s", "req/s", "reqps", "rd/s", "wr/s", "c/s",
                                "/s"))
                .forEach((unit, bases) -> bases.forEach(base -> prefixes(base, unit)
                        .forEach((prefix, factor) -> known.put(prefix + base, suffix(factor, unit)))));
        known.put("%", suffix(0.01, Unit.RATIO));
        Map.of("Mil", 1e6, "Bil", 1e9, "Tri", 1e12)
                .forEach((word, factor) -> known.put(word, suffix(factor, Unit.NONE)));
        // Both the micro sign and the Greek letter are in use.
        Map.of("ns", 1e-9, "us", 1e-6, "\u00b5s", 1e-6, "\u03bcs", 1e-6, "ms", 1e-3, "s", 1.0)
                .forEach((word, seconds) -> known.put(word, suffix(seconds, Unit.SECONDS)));
        Map.of("min", 60.0, "hour", 3600.0, "day", 86_400.0, "week", 604_800.0, "year", 31_556_900.0)
                .forEach((word, seconds) -> {
                    known.put(word, suffix(seconds, Unit.SECONDS));
                    known.put(word + "s", suffix(seconds, Unit.SECONDS));
                });
        return known;
    }

    private static Map<String, Double> prefixes(String base, Unit unit) {
        Map<String, Double> prefixes = new HashMap<>(Map.of("", 1.0, "k", 1e3));
        for (int power = 1; power <= 5; power++) {
            prefixes.put("KMGTP".substring(power - 1, power), Math.pow(1000, power));
            prefixes.put("KMGTP".charAt(power - 1) + "i", Math.pow(1024, power));
        }
        if (unit == Unit.PER_SECOND) {
            // Grafana writes 3.90K io/s, and B there is a billion.
            prefixes.putAll(Map.of("K ", 1e3, "M ", 1e6, "B ", 1e9, "T ", 1e12));
        }
        if (!base.isEmpty() && !base.equals("/s")) {
            prefixes.putAll(Map.of("m", 1e-3, "\u00b5", 1e-6, "\u03bc", 1e-6, "n", 1e-9));
        }
        return prefixes;
    }

    private static UnitSuffix suffix(double factor, Unit unit) {
        return new UnitSuffix(BigDecimal.valueOf(factor).stripTrailingZeros(), unit);
    }
}
