package io.virtdrift.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.backtest.FleetSummary;
import io.virtdrift.backtest.ReplaySummary;
import io.virtdrift.serve.page.PageFiles;
import io.virtdrift.support.AtomicFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page that {@code replay --report} writes. It holds all that it needs, and loads nothing. */
public final class ReportFile {
    private static final Pattern PLACE = Pattern.compile("\\{\\{([\\w.]+)}}");

    private final Path file;

    /** Refuses a path that cannot work, so that a long replay is not wasted. */
    public ReportFile(Path file) {
        // A data file that is named here by mistake must not be overwritten.
        if (!file.toString().matches("(?is).*\\.html?") || Files.isDirectory(file)) {
            throw new BadInputException("--report is " + file + "; name a file that ends in .html");
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new BadInputException("--report is " + file + ", but " + folder
                    + " is not a folder that this user can write to; choose another");
        }
        this.file = file;
    }

    public void write(ReplaySummary replay) {
        Map<String, String> parts = new HashMap<>(ReplayText.parts(replay));
        // With its angle brackets escaped, no name can end the script that holds the data.
        parts.put("data", Json.GSON.toJson(replay).replace("<", "\\u003c"));
        write("report.html", parts);
    }

    public void write(FleetSummary fleet) {
        write("fleet.html", Map.of("data", FleetText.html(fleet)));
    }

    /** An earlier report is replaced only by a whole one. */
    private void write(String template, Map<String, String> parts) {
        String page = PLACE.matcher(resource(template))
                .replaceAll(place -> Matcher.quoteReplacement(
                        parts.containsKey(place.group(1)) ? parts.get(place.group(1)) : resource(place.group(1))));
        try {
            AtomicFile.write(file, page.getBytes(UTF_8), AtomicFile.Readers.ANYONE);
        } catch (IOException failure) {
            throw new UnavailableException(
                    "cannot write " + file + " (" + failure.getMessage() + "); check that the disk is not full",
                    failure);
        }
    }

    private static String resource(String name) {
        if (PageFiles.has(name)) {
            return PageFiles.text(name);
        }
        try (InputStream bytes = Objects.requireNonNull(ReportFile.class.getResourceAsStream(name), name)) {
            return new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
