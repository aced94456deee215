package io.virtdrift.settings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Suggests the setting that a mistyped key was meant to be. */
public final class Spelling {
    private static final double LEAST_LIKENESS = 0.6;

    private Spelling() {}

    /** The key that shares most letter pairs with {@code typed}, if one is close. */
    public static Optional<String> nearestKey(String typed) {
        return Arrays.stream(Key.values())
                .map(Key::path)
                .filter(path -> likeness(typed, path) >= LEAST_LIKENESS)
                .max(Comparator.comparingDouble(path -> likeness(typed, path)));
    }

    static String remedyFor(String typed) {
        return nearestKey(typed)
                .map(path -> "did you mean " + path + "?")
                .orElse("remove it; `virtdrift run --help` lists the settings");
    }

    private static double likeness(String typed, String path) {
        String lower = typed.toLowerCase(Locale.ROOT);
        long shared = IntStream.range(1, lower.length())
                .filter(end -> path.contains(lower.substring(end - 1, end + 1)))
                .count();
        return 2.0 * shared / (lower.length() + path.length() - 2);
    }
}
