package io.virtdrift.sample;

import io.virtdrift.reading.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** How far counters moved between two readings. NaN stands for "cannot be known". */
final class Increase {
    private Increase() {}

    /** A counter that went backwards was reset, at a time and from a value that we never saw. */
    static double of(long before, long after) {
        return Unknown.is(before) || after < before ? Double.NaN : after - before;
    }

    /**
     * Pairs each device with its own earlier reading. One that has just come or gone is left out, so that its
     * total never looks like a spike.
     */
    static <T> Devices<T> across(List<T> before, List<T> after, Function<T, Object> key) {
        List<T> earlier = new ArrayList<>(after.size());
        List<T> later = new ArrayList<>(after.size());
        Map<Object, T> byKey = null;
        for (int position = 0; position < after.size(); position++) {
            T device = after.get(position);
            T match = position < before.size() ? before.get(position) : null;
            if (match == null || !key.apply(match).equals(key.apply(device))) {
                if (byKey == null) {
                    byKey = before.stream().collect(Collectors.toMap(key, one -> one, (first, second) -> first));
                }
                match = byKey.get(key.apply(device));
            }
            if (match != null) {
                earlier.add(match);
                later.add(device);
            }
        }
        return new Devices<>(earlier, later);
    }

    /** The same devices at two times. */
    record Devices<T>(List<T> before, List<T> after) {
        /** Summed over the devices that have this counter; NaN if none has, or if any was reset. */
        double total(ToLongFunction<T> counter) {
            double total = 0;
            boolean any = false;
            for (int device = 0; device < after.size(); device++) {
                long earlier = counter.applyAsLong(before.get(device));
                long later = counter.applyAsLong(after.get(device));
                if (!Unknown.is(earlier) && !Unknown.is(later)) {
                    total += of(earlier, later);
                    any = true;
                }
            }
            return any ? total : Double.NaN;
        }
    }
}
