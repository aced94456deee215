package io.virtdrift.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.virtdrift.client.Endpoint;
import io.virtdrift.rule.VmRule;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The settings, parsed and checked. {@link Key} describes each.
 *
 * @param prometheus null without {@code prometheus.url}
 * @param rules of which the first that matches a VM applies
 */
public record Settings(
        Libvirt libvirt,
        Web web,
        State state,
        Path controlSocket,
        List<VmRule> rules,
        boolean drained,
        Duration sampleInterval,
        Duration warmUp,
        Duration history,
        @Nullable Endpoint prometheus,
        Fleet fleet,
        @Nullable Path weightsFile,
        @Nullable InetSocketAddress haproxyAddress,
        String logLevel) {

    /** Our own, by name: {@code defaultReference} would add the system's properties and search every jar. */
    static final Config DEFAULTS = ConfigFactory.parseURL(Settings.class.getResource("/reference.conf"));

    private static final int MOST_NODES = 100_000;
    private static final Path SERVICE_RUNTIME_DIR = Path.of("/run/virtdrift");

    public record Libvirt(
            String uri, Duration timeout, boolean metrics, boolean kernelReadings, boolean riskDiskStalls) {}

    public record Web(
            InetSocketAddress address,
            String telemetryPath,
            @Nullable Path configFile) {}

    public record State(Path dir, Duration retention) {}

    public record Fleet(int nodes, int available, @Nullable String arrivalsQuery) {}

    static Settings of(Config written, Map<String, String> environment) {
        Config all = written.withFallback(DEFAULTS);
        Function<Key, Value> get = key -> Value.in(all, key);
        Value haproxy = get.apply(Key.HAPROXY_LISTEN_ADDRESS);
        Path stateDir = stateDir(get.apply(Key.STATE_DIR), environment);
        Value socket = get.apply(Key.CONTROL_SOCKET);
        return new Settings(
                new Libvirt(
                        libvirtUri(
                                written.hasPath(Key.LIBVIRT_URI.path()) ? get.apply(Key.LIBVIRT_URI) : null,
                                get.apply(Key.LIBVIRT_DRIVER)),
                        get.apply(Key.LIBVIRT_TIMEOUT).duration("100ms", "5m"),
                        get.apply(Key.LIBVIRT_METRICS).bool(),
                        get.apply(Key.LIBVIRT_KERNEL_READINGS).bool(),
                        get.apply(Key.LIBVIRT_RISK_DISK_STALLS).bool()),
                new Web(
                        get.apply(Key.WEB_LISTEN_ADDRESS).address(),
                        telemetryPath(get.apply(Key.WEB_TELEMETRY_PATH)),
                        get.apply(Key.WEB_CONFIG_FILE).optionalFile()),
                new State(stateDir, get.apply(Key.STATE_RETENTION).duration("1h", "3650d")),
                socket.isSet()
                        ? socket.path()
                        : runtimeDir(environment).orElse(stateDir).resolve("control.sock"),
                RulesSetting.read(written),
                get.apply(Key.HOST_DRAINED).bool(),
                get.apply(Key.SAMPLE_INTERVAL).duration("1s", "10m"),
                get.apply(Key.DETECTOR_WARM_UP).duration("1s", "7d"),
                get.apply(Key.DETECTOR_HISTORY).duration("0s", "90d"),
                prometheus(get),
                fleet(get),
                get.apply(Key.HINTS_WEIGHTS_FILE).optionalFile(),
                haproxy.isSet() ? haproxy.address() : null,
                logLevel(get.apply(Key.LOG_LEVEL)));
    }

    public Settings with(Fleet otherFleet, Path otherSocket, List<VmRule> otherRules) {
        return new Settings(
                libvirt,
                web,
                state,
                otherSocket,
                otherRules,
                drained,
                sampleInterval,
                warmUp,
                history,
                prometheus,
                otherFleet,
                weightsFile,
                haproxyAddress,
                logLevel);
    }

    /** Beside the daemon's, so that a demo never takes that one's place. */
    public Path demoSocket() {
        return controlSocket.resolveSibling("demo.sock");
    }

    /** With those of the other's settings that a running daemon can take up. */
    public Settings withReloadable(Settings other) {
        return new Settings(
                libvirt,
                web,
                state,
                controlSocket,
                other.rules,
                other.drained,
                sampleInterval,
                warmUp,
                history,
                prometheus,
                fleet,
                weightsFile,
                haproxyAddress,
                logLevel);
    }

    /** The usual exporter takes the URI as {@code libvirt.driver}, and a socket's path as {@code libvirt.uri}. */
    private static String libvirtUri(@Nullable Value uri, Value driver) {
        String base = driver.isSet() ? checkedUri(driver) : Key.LIBVIRT_URI.defaultValue();
        if (uri == null) {
            return base;
        }
        if (uri.text().startsWith("/")) {
            return base + (base.contains("?") ? "&" : "?") + "socket="
                    + URLEncoder.encode(uri.text(), UTF_8).replace("+", "%20").replace("%2F", "/");
        }
        if (driver.isSet() && !base.equals(uri.text())) {
            throw driver.bad("libvirt.uri names another connection, so remove one of the two");
        }
        return checkedUri(uri);
    }

    private static String checkedUri(Value uri) {
        if (!uri.text().matches("[a-z][a-z0-9+]*:/\\S*")) {
            throw uri.bad("write a libvirt URI such as qemu:///system");
        }
        return uri.text();
    }

    private static String telemetryPath(Value path) {
        if (!path.text().matches("/[\\w.~/-]+") || path.text().matches("/(-|api|static)/.*")) {
            throw path.bad("write a path such as /metrics, outside /-/, /api/ and /static/");
        }
        return path.text();
    }

    private static Path stateDir(Value dir, Map<String, String> environment) {
        if (dir.isSet()) {
            return dir.path();
        }
        String systemd = environment.getOrDefault("STATE_DIRECTORY", "");
        if (!systemd.isEmpty()) {
            return Path.of(systemd.split(":", -1)[0]);
        }
        String xdg = environment.getOrDefault("XDG_STATE_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return xdg.startsWith("/") ? Path.of(xdg, "virtdrift") : Path.of(home, ".local/state/virtdrift");
    }

    /** A command that is run by hand lacks the service's environment, and must find the same folder. */
    private static Optional<Path> runtimeDir(Map<String, String> environment) {
        String systemd = environment.getOrDefault("RUNTIME_DIRECTORY", "");
        if (!systemd.isEmpty()) {
            return Optional.of(Path.of(systemd.split(":", -1)[0]));
        }
        if (Files.isDirectory(SERVICE_RUNTIME_DIR) || Files.isWritable(Path.of("/run"))) {
            return Optional.of(SERVICE_RUNTIME_DIR);
        }
        return Optional.ofNullable(environment.get("XDG_RUNTIME_DIR"))
                .filter(dir -> dir.startsWith("/"))
                .map(dir -> Path.of(dir, "virtdrift"));
    }

    private static @Nullable Endpoint prometheus(Function<Key, Value> get) {
        Duration timeout = get.apply(Key.PROMETHEUS_TIMEOUT).duration("100ms", "10m");
        requireTogether(get.apply(Key.PROMETHEUS_USERNAME), get.apply(Key.PROMETHEUS_PASSWORD_FILE));
        requireTogether(get.apply(Key.PROMETHEUS_CERT_FILE), get.apply(Key.PROMETHEUS_KEY_FILE));
        Value token = get.apply(Key.PROMETHEUS_BEARER_TOKEN_FILE);
        if (token.isSet() && get.apply(Key.PROMETHEUS_USERNAME).isSet()) {
            throw token.bad("use either it or prometheus.username, not both");
        }
        Value url = get.apply(Key.PROMETHEUS_URL);
        if (!url.isSet()) {
            return null;
        }
        return new Endpoint(
                url.httpUrl(),
                timeout,
                get.apply(Key.PROMETHEUS_USERNAME).optionalText(),
                get.apply(Key.PROMETHEUS_PASSWORD_FILE).optionalFile(),
                token.optionalFile(),
                get.apply(Key.PROMETHEUS_CA_FILE).optionalFile(),
                get.apply(Key.PROMETHEUS_CERT_FILE).optionalFile(),
                get.apply(Key.PROMETHEUS_KEY_FILE).optionalFile(),
                new Endpoint.Scope(
                        get.apply(Key.PROMETHEUS_TENANT_HEADER).matching("[\\w-]+", "write the name of a header"),
                        get.apply(Key.PROMETHEUS_TENANT).matching("[!-~]*", "write it in ASCII, without spaces"),
                        get.apply(Key.PROMETHEUS_SELECTOR).matchers()));
    }

    private static void requireTogether(Value first, Value second) {
        if (first.isSet() != second.isSet()) {
            throw (first.isSet() ? first : second).bad("set " + (first.isSet() ? second : first).name() + " too");
        }
    }

    private static Fleet fleet(Function<Key, Value> get) {
        int nodes = get.apply(Key.FLEET_NODES).count(1, MOST_NODES);
        Value available = get.apply(Key.FLEET_AVAILABLE);
        if (available.isSet() && available.count(1, MOST_NODES) > nodes) {
            throw available.bad("that is more than fleet.nodes (" + nodes + "), so lower it or raise fleet.nodes");
        }
        Value query = get.apply(Key.FLEET_ARRIVALS_QUERY);
        if (query.isSet() && !get.apply(Key.PROMETHEUS_URL).isSet()) {
            throw query.bad("set prometheus.url too");
        }
        return new Fleet(nodes, available.isSet() ? available.count(1, nodes) : nodes, query.optionalText());
    }

    private static String logLevel(Value level) {
        String name = level.text().toLowerCase(Locale.ROOT);
        if (!List.of("debug", "info", "warn", "error").contains(name)) {
            throw level.bad("write debug, info, warn or error");
        }
        return name;
    }
}
