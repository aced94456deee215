package io.virtdrift.source.live.kernel;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of the mount table.
 *
 * @param device its major and minor numbers, as in {@code 253:0}
 * @param subtree the folder of the file system that is mounted
 */
record Mount(String device, String subtree, String point, String type, String source, List<String> options) {
    private static final Pattern LINE = Pattern.compile("\\S+ \\S+ (\\S+) (\\S+) (\\S+) .*?- (\\S+) (\\S*) (\\S+)");
    private static final Pattern OCTAL = Pattern.compile("\\\\([0-3][0-7]{2})");

    /** In the order of mounting, so that a later one hides an earlier one. {@code root} holds {@code proc}. */
    static List<Mount> table(Path root) {
        return KernelFiles.text(root.resolve("proc/self/mountinfo"))
                .lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> new Mount(
                        line.group(1),
                        line.group(2),
                        unescape(line.group(3)),
                        line.group(4),
                        unescape(line.group(5)),
                        List.of(line.group(6).split(","))))
                .toList();
    }

    boolean holds(String path) {
        return point.equals("/") || path.equals(point) || path.startsWith(point + "/");
    }

    private static String unescape(String field) {
        return OCTAL.matcher(field)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
    }
}
