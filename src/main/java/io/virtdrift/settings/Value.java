package io.virtdrift.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValueFactory;
import io.virtdrift.support.BadInputException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One setting as it was written, and the strict ways to read it.
 *
 * @param origin where it was written, such as "virtdrift.conf line 3"
 */
record Value(String name, String text, String origin) {
    private static final Pattern ADDRESS = Pattern.compile("(\\[[^\\]]+]|[^:\\[\\]/\\s]*):(\\d{1,5})");
    private static final Pattern MATCHER = Pattern.compile(
            "\\G\\s*([a-zA-Z_]\\w*)\\s*(=~|!~|!=|=)\\s*(?:(\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+')|([^\\s,\"'\\\\{}]+))\\s*(?:,|$)");
    private static final int HIGHEST_PORT = 65_535;
    private static final Pattern CREDENTIALS = Pattern.compile("[^/@]*:[^/]*@");

    /** Its text is empty if it is not set. */
    static Value in(Config config, Key key) {
        return config.hasPath(key.path())
                ? new Value(
                        key.path(),
                        config.getString(key.path()),
                        describe(config.getValue(key.path()).origin()))
                : new Value(key.path(), "", "by default");
    }

    static String describe(ConfigOrigin origin) {
        if (origin.filename() == null) {
            return origin.description();
        }
        return origin.lineNumber() > 0 ? origin.filename() + " line " + origin.lineNumber() : origin.filename();
    }

    BadInputException bad(String remedy) {
        String shown = CREDENTIALS.matcher(text).replaceAll("...@");
        return new BadInputException(origin + ": " + name + " is \"" + shown + "\"; " + remedy);
    }

    boolean isSet() {
        return !text.isEmpty();
    }

    @Nullable
    String optionalText() {
        return isSet() ? text : null;
    }

    boolean bool() {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw bad("write true or false");
        };
    }

    int count(int least, int most) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw bad("write a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(text);
    }

    String matching(String regex, String remedy) {
        if (!text.matches(regex)) {
            throw bad(remedy);
        }
        return text;
    }

    /** PromQL's label matchers, each followed by a comma. The braces, and the quotes around a plain value, may be left out. */
    String matchers() {
        String inner = text.strip().replaceFirst("(?s)^\\{(.*)}$", "$1").strip();
        StringBuilder matchers = new StringBuilder();
        Matcher one = MATCHER.matcher(inner);
        for (int read = 0; read < inner.length(); read = one.end()) {
            if (!one.find()) {
                throw bad("write labels as in \"region=eu,env=prod\"");
            }
            matchers.append(one.group(1))
                    .append(one.group(2))
                    .append(one.group(3) == null ? '"' + one.group(4) + '"' : one.group(3))
                    .append(',');
        }
        return matchers.toString();
    }

    /** The unit is required, because HOCON would read a bare number as milliseconds. */
    Duration duration(String least, String most) {
        String remedy = "write a duration with its unit, from " + least + " to " + most;
        try {
            Duration duration = parseDuration(text);
            if (!Character.isLetter(text.strip().charAt(text.strip().length() - 1))
                    || duration.compareTo(parseDuration(least)) < 0
                    || duration.compareTo(parseDuration(most)) > 0) {
                throw bad(remedy);
            }
            return duration;
        } catch (ConfigException unreadable) {
            throw bad(remedy);
        }
    }

    private static Duration parseDuration(String text) {
        return ConfigValueFactory.fromAnyRef(text).atKey("it").getDuration("it");
    }

    /** An empty host, as in {@code :9177}, means every address. */
    InetSocketAddress address() {
        Matcher parts = ADDRESS.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
            throw bad("write HOST:PORT, such as 127.0.0.1:9177, with a port up to " + HIGHEST_PORT);
        }
        int port = Integer.parseInt(parts.group(2));
        InetSocketAddress address =
                parts.group(1).isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(parts.group(1), port);
        if (address.isUnresolved()) {
            throw bad("that host name does not resolve, so use one of this machine's addresses");
        }
        return address;
    }

    Path path() {
        try {
            return Path.of(text);
        } catch (InvalidPathException invalid) {
            throw bad("write a path");
        }
    }

    @Nullable
    Path optionalFile() {
        if (!isSet()) {
            return null;
        }
        if (!Files.exists(path()) || Files.isDirectory(path())) {
            throw bad("there is no such file, so correct the path or remove the setting");
        }
        return path();
    }

    URI httpUrl() {
        try {
            URI url = new URI(text);
            if (url.getRawUserInfo() != null) {
                throw bad("move the credentials to prometheus.username and prometheus.password-file");
            }
            if (url.getHost() != null
                    && url.getPort() <= HIGHEST_PORT
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null
                    && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))) {
                return url;
            }
        } catch (URISyntaxException invalid) {
            throw bad("write a URL such as http://127.0.0.1:9090 (" + invalid.getReason() + ")");
        }
        throw bad("write a URL such as http://127.0.0.1:9090");
    }
}
