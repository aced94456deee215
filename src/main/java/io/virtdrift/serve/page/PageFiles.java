package io.virtdrift.serve.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/** The files of the status page, and the chart library that it draws with. */
public final class PageFiles {
    private static final Set<String> OWN = Set.of(
            "index.html",
            "icon.svg",
            "theme.css",
            "status.css",
            "address.js",
            "api.js",
            "episodes.js",
            "evidence.js",
            "scores.js",
            "chart.js",
            "dom.js",
            "list.js",
            "map.js",
            "detail.js",
            "overview.js",
            "status.js");
    private static final Map<String, String> UPLOT =
            Map.of("uplot.js", "uPlot.iife.min.js", "uplot.css", "uPlot.min.css");
    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    private PageFiles() {}

    public static boolean has(String name) {
        return OWN.contains(name) || UPLOT.containsKey(name);
    }

    public static String contentType(String name) {
        return Objects.requireNonNull(CONTENT_TYPES.get(name.substring(name.lastIndexOf('.') + 1)));
    }

    /** A file for which {@link #has} holds, such as {@code theme.css}, {@code chart.js} or {@code uplot.js}. */
    public static String text(String name) {
        try {
            String library = UPLOT.get(name);
            return resource(
                    library == null
                            ? name
                            : "/META-INF/resources/webjars/uplot/" + uplotVersion() + "/dist/" + library);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String uplotVersion() throws IOException {
        Properties pom = new Properties();
        pom.load(new StringReader(resource("/META-INF/maven/org.webjars.npm/uplot/pom.properties")));
        return pom.getProperty("version");
    }

    private static String resource(String path) throws IOException {
        try (InputStream in = Objects.requireNonNull(PageFiles.class.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
