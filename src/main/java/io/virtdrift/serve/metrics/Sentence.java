package io.virtdrift.serve.metrics;

import io.virtdrift.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a sentence at its figures, so that a notification can say what {@code status} does. As one label it would make a new
 * series with each scrape; this way the words are labels, which seldom change, and the figures are values.
 */
final class Sentence {
    static final double NO_FIGURE = -1;

    private static final Pattern FIGURE =
            Pattern.compile("(?<= )(?:0|[1-9]\\d{0,2}(?:,\\d{3}){0,4})(?:\\.\\d{0,11}[1-9])?(?=[ %/;]|, |$)");

    /** A tenant's name for a VM may be all figures. */
    private static final int MOST_FIGURES = 24;

    /** {@code part} has two digits, so that pieces sort as text. */
    record Piece(String part, String words, double figure) {}

    private Sentence() {}

    static List<Piece> pieces(String sentence) {
        String text = Text.printable(sentence);
        List<Piece> pieces = new ArrayList<>();
        Matcher figure = FIGURE.matcher(text);
        int from = 0;
        while (pieces.size() < MOST_FIGURES && figure.find()) {
            pieces.add(new Piece(
                    part(pieces),
                    text.substring(from, figure.start()),
                    Double.parseDouble(figure.group().replace(",", ""))));
            from = figure.end();
        }
        pieces.add(new Piece(part(pieces), text.substring(from), NO_FIGURE));
        return pieces;
    }

    private static String part(List<Piece> before) {
        return (before.size() < 10 ? "0" : "") + before.size();
    }
}
