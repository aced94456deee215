package io.virtdrift.cli.replay;

import io.virtdrift.support.Text;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the text of reports. Whatever comes from a user is escaped here. */
final class Html {
    private Html() {}

    static String escaped(String text) {
        return Text.printable(text).replace("&", "&amp;").replace("<", "&lt;");
    }

    /** {@code opening} is a tag's name and its attributes, and like {@code html} is markup already. */
    static String tag(String opening, String html) {
        return "<" + opening + ">" + html + "</" + opening.split(" ", 2)[0] + ">";
    }

    static String card(String title, String html) {
        return tag("section class=\"card\"", tag("h3", escaped(title)) + html) + "\n";
    }

    /** The first row has the headings. The cells are markup. */
    static String table(List<List<String>> rows) {
        return tag(
                "div class=\"scroll\"",
                tag(
                        "table",
                        tag("thead", row("th", rows.get(0)))
                                + rows.stream()
                                        .skip(1)
                                        .map(cells -> row("td", cells))
                                        .collect(Collectors.joining())));
    }

    private static String row(String cellTag, List<String> cells) {
        return tag("tr", cells.stream().map(cell -> tag(cellTag, cell)).collect(Collectors.joining())) + "\n";
    }
}
