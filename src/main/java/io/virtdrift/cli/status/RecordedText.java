package io.virtdrift.cli.status;

import io.virtdrift.client.Series;
import io.virtdrift.report.Condition;
import io.virtdrift.sample.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A condition's words, from the series that an agent exported. */
public final class RecordedText {
    private RecordedText() {}

    /** Joins those of the pieces that are of this kind. */
    public static String sentence(String kind, List<Series> pieces) {
        return pieces.stream()
                .filter(piece -> piece.label("kind").equals(kind))
                .sorted(Comparator.comparing(piece -> piece.label("part")))
                .map(piece -> piece.label("words") + (piece.value() >= 0 ? Unit.NONE.format(piece.value()) : ""))
                .collect(Collectors.joining());
    }

    /** A newer agent may have a kind that this release does not know. */
    static String title(String kind) {
        return Stream.of(Condition.Kind.values())
                .filter(known -> known.label().equals(kind))
                .map(Condition.Kind::words)
                .findFirst()
                .orElse(kind);
    }
}
