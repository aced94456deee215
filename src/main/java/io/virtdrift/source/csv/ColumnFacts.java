package io.virtdrift.source.csv;

import io.virtdrift.sample.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the first rows show of a column of numbers.
 *
 * @param unit that of its cells, else the one that its title gives in brackets
 * @param factor turns a value into that unit; other than 1 only for the unit of a title
 * @param onlyGrows as a counter does
 */
public record ColumnFacts(String name, Unit unit, double factor, boolean onlyGrows) {
    private static final Pattern TITLE_UNIT = Pattern.compile(".*[(\\[] ?([^()\\[\\]]+?) ?[)\\]]");
    private static final int LEAST_COUNTER_STEPS = 30;

    /** {@code values} are oldest first. */
    static ColumnFacts of(String name, List<String> cells, double[] values) {
        boolean onlyGrows = onlyGrows(values);
        Matcher title = TITLE_UNIT.matcher(name);
        UnitSuffix ofTitle = title.matches() ? UnitSuffix.of(title.group(1)) : null;
        return cells.stream()
                .map(Numbers::suffixOf)
                .filter(suffix -> suffix != null && !suffix.isEmpty())
                .map(UnitSuffix::of)
                .filter(Objects::nonNull)
                .findFirst()
                .map(suffix -> new ColumnFacts(name, suffix.unit(), 1, onlyGrows))
                .orElse(
                        ofTitle == null
                                ? new ColumnFacts(name, Unit.NONE, 1, onlyGrows)
                                : new ColumnFacts(
                                        name, ofTitle.unit(), ofTitle.factor().doubleValue(), onlyGrows));
    }

    /** A counter falls only when it is reset, and then a long way. */
    private static boolean onlyGrows(double[] values) {
        double[] known = Arrays.stream(values).filter(Double::isFinite).toArray();
        int rises = 0;
        int resets = 0;
        for (int row = 1; row < known.length; row++) {
            if (known[row] < known[row - 1] && (known[row] > known[row - 1] / 2 || ++resets > 1 + known.length / 100)) {
                return false;
            }
            rises += known[row] > known[row - 1] ? 1 : 0;
        }
        return rises >= Math.max(LEAST_COUNTER_STEPS, known.length / 2);
    }
}
