package io.virtdrift.source.csv;

import io.virtdrift.sample.Feature;
import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each column of a table is: the time, a metric, or something to leave out. */
final class Columns {
    static final int MOST_METRICS = 1000;
    private static final int LEAST_EPOCH_DIGITS = 9;
    private static final Pattern ROW_NUMBER_NAME = Pattern.compile("(?i)|index|#|Unnamed: \\d+");
    private static final Pattern CLOCK = Pattern.compile("\\d{1,2}:\\d\\d.*");

    private static final Pattern WITH_UNIT = Pattern.compile("-?[0-9][0-9.,]* [^0-9]{1,12}");

    private final Head head;
    private final int time;
    /** The time of day where {@code time} holds only the date, else -1. */
    private final int clock;

    private final List<Integer> metrics = new ArrayList<>();
    private final List<Integer> texts = new ArrayList<>();

    Columns(String file, Head head, List<String> ignored) {
        this.head = head;
        Row header = head.header();
        List<Integer> named = IntStream.range(0, header.width())
                .filter(column -> Head.namesTime(header.cell(column)))
                .boxed()
                .toList();
        List<Integer> clocks = IntStream.range(0, header.width())
                .filter(column -> startsWith(column, CLOCK.asMatchPredicate()))
                .boxed()
                .toList();
        time = findTime(named.stream()
                .filter(column -> named.size() < 2 || !clocks.contains(column))
                .toList());
        clock = startsWith(time, cell -> Times.isDate(cell) && !cell.contains(":"))
                ? clocks.stream()
                        .filter(column -> column == time + 1 || named.contains(column))
                        .findFirst()
                        .orElse(-1)
                : -1;
        for (String name : ignored) {
            if (header.cells().stream().noneMatch(name::equalsIgnoreCase)) {
                throw new BadInputException(file + " has no column \"" + name + "\"; correct --ignore");
            }
        }
        for (int column = 0; column < header.width(); column++) {
            if (column != time
                    && column != clock
                    && ignored.stream().noneMatch(header.cell(column)::equalsIgnoreCase)) {
                classify(column);
            }
        }
        if (metrics.isEmpty() || metrics.size() > MOST_METRICS) {
            throw new BadInputException(file + " line " + header.line()
                    + (metrics.isEmpty()
                            ? ": no column holds numbers" + firstText()
                                    + "; put each metric in a column beside the time"
                            : ": there are " + metrics.size() + " metrics, and the limit is " + MOST_METRICS
                                    + "; keep the columns of one VM"));
        }
    }

    private String firstText() {
        return texts.isEmpty()
                ? ""
                : " (line " + head.rows().get(0).line() + ", " + describe(texts.get(0)) + " is text)";
    }

    /** A date beats a number that is merely called "time", and a column's name beats its position. */
    private int findTime(List<Integer> named) {
        return named.stream()
                .filter(column -> head.header().cell(column).equalsIgnoreCase("timestamp"))
                .findFirst()
                .or(() -> Stream.concat(named.stream(), Stream.of(0, 1))
                        .filter(column -> startsWith(column, Times::isDate))
                        .findFirst())
                .or(() -> named.stream().findFirst())
                .orElseGet(() -> isRowNumber(0) && startsWith(0, cell -> cell.length() < LEAST_EPOCH_DIGITS) ? 1 : 0);
    }

    private boolean startsWith(int column, Predicate<String> kind) {
        return head.column(column).stream().limit(1).anyMatch(kind);
    }

    private boolean isRowNumber(int column) {
        return ROW_NUMBER_NAME.matcher(head.header().cell(column)).matches()
                && head.column(column).stream().allMatch(cell -> cell.chars().allMatch(Character::isDigit));
    }

    private void classify(int column) {
        List<String> cells = head.column(column).stream()
                .filter(cell -> !Numbers.isMissing(cell))
                .toList();
        boolean isText = cells.size() > 1
                && Feature.named(head.header().cell(column)).isEmpty()
                && cells.stream().noneMatch(Numbers::isNumber)
                && !isInUnknownUnit(cells);
        boolean isPadding = cells.isEmpty() && head.header().cell(column).isEmpty();
        boolean isTimeAgain = head.header().cell(column).equalsIgnoreCase("timestamp")
                || head.header().cell(column).equalsIgnoreCase("epoch");
        if (isText) {
            texts.add(column);
        } else if (!isPadding && !isTimeAgain && !(column < time && isRowNumber(column))) {
            metrics.add(column);
        }
    }

    /** Such a column is refused at its first cell. Leaving it out could lose the very incident. */
    private static boolean isInUnknownUnit(List<String> cells) {
        return cells.stream().distinct().count() > 1 && cells.stream().allMatch(WITH_UNIT.asMatchPredicate());
    }

    int time() {
        return time;
    }

    /** False if the time column was only taken for one because of its position. */
    boolean isTimeCertain() {
        return Head.namesTime(head.header().cell(time))
                || startsWith(time, cell -> Times.isDate(cell) || cell.matches("\\d{" + LEAST_EPOCH_DIGITS + "}.*"));
    }

    String timeOf(Row row) {
        return clock < 0 ? row.cell(time) : row.cell(time) + " " + row.cell(clock);
    }

    int[] metrics() {
        return metrics.stream().mapToInt(Integer::intValue).toArray();
    }

    List<Integer> texts() {
        return texts;
    }

    /** The metrics' names, each made unique. A feature's name is put in its usual spelling. */
    List<String> names() {
        Set<String> names = new LinkedHashSet<>();
        for (int column : metrics) {
            String cell = head.header().cell(column);
            String name = cell.isEmpty()
                    ? "column " + (column + 1)
                    : Feature.named(cell.replaceAll("[ .-]+", "_"))
                            .map(Feature::metric)
                            .orElse(cell);
            while (!names.add(name)) {
                name += " (column " + (column + 1) + ")";
            }
        }
        return List.copyOf(names);
    }

    /** Such as {@code column 2 (cpu)}. */
    String describe(int column) {
        String name = head.header().cell(column);
        return "column " + (column + 1) + (name.isEmpty() ? "" : " (" + shortened(name) + ")");
    }

    static String shortened(String text) {
        return text.length() <= 60 ? text : text.substring(0, 60) + "...";
    }
}
