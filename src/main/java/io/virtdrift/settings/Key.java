package io.virtdrift.settings;

import java.util.Arrays;
import java.util.Optional;

/** Every setting. Each is a key in the settings file and a flag of the same name. */
public enum Key {
    LIBVIRT_URI("libvirt.uri", "URI", "The libvirt connection, always opened read-only."),
    LIBVIRT_DRIVER(
            "libvirt.driver",
            "URI",
            "The usual exporter's name for the URI. With it, libvirt.uri may be a socket's path."),
    LIBVIRT_TIMEOUT(
            "libvirt.timeout", "DURATION", "How long a VM or pool may take to answer before it shows as timed out."),
    LIBVIRT_METRICS(
            "libvirt.metrics", "BOOLEAN", "Export the libvirt_* families. Switch off to run beside another exporter."),
    LIBVIRT_KERNEL_READINGS(
            "libvirt.kernel-readings",
            "BOOLEAN",
            "Read CPU and packets from the kernel where it is in reach; else ask libvirt."),
    LIBVIRT_RISK_DISK_STALLS(
            "libvirt.risk-disk-stalls",
            "BOOLEAN",
            "On libvirt 11.9 and later, read shared disks too, which can freeze a VM whose storage stalls."),
    WEB_LISTEN_ADDRESS("web.listen-address", "HOST:PORT", "Where to serve metrics, the API and the status page."),
    WEB_TELEMETRY_PATH("web.telemetry-path", "PATH", "The path of the metrics."),
    WEB_CONFIG_FILE("web.config.file", "FILE", "A Prometheus exporter-toolkit file for TLS and basic auth."),
    STATE_DIR("state.dir", "DIR", "Where models are kept: by default systemd's state directory, else the XDG one."),
    STATE_RETENTION("state.retention", "DURATION", "How long an episode, and a departed VM's model, are kept."),
    CONTROL_SOCKET(
            "control.socket",
            "FILE",
            "Where `accept` and `forget` reach the daemon: by default in the service's runtime folder."),
    HOST_DRAINED("host.drained", "BOOLEAN", "Take this host out of all advice, as before patching it."),
    SAMPLE_INTERVAL("sample.interval", "DURATION", "One full reading and one score per VM."),
    DETECTOR_WARM_UP("detector.warm-up", "DURATION", "From first seeing a VM to scoring it."),
    DETECTOR_HISTORY("detector.history", "DURATION", "How much of a VM's past to learn from Prometheus; 0s for none."),
    PROMETHEUS_URL("prometheus.url", "URL", "Where fleet figures and history come from."),
    PROMETHEUS_TIMEOUT("prometheus.timeout", "DURATION", "How long one query may take."),
    PROMETHEUS_USERNAME("prometheus.username", "NAME", "The user for basic auth."),
    PROMETHEUS_PASSWORD_FILE("prometheus.password-file", "FILE", "Holds the password for basic auth."),
    PROMETHEUS_BEARER_TOKEN_FILE("prometheus.bearer-token-file", "FILE", "Holds a bearer token."),
    PROMETHEUS_CA_FILE("prometheus.ca-file", "FILE", "PEM certificates to trust in place of the system's."),
    PROMETHEUS_CERT_FILE("prometheus.cert-file", "FILE", "A PEM client certificate."),
    PROMETHEUS_KEY_FILE("prometheus.key-file", "FILE", "The client certificate's PEM key."),
    PROMETHEUS_TENANT("prometheus.tenant", "NAME", "The tenant, for Mimir or Thanos."),
    PROMETHEUS_TENANT_HEADER("prometheus.tenant-header", "NAME", "The header that names it."),
    PROMETHEUS_SELECTOR(
            "prometheus.selector",
            "LABELS",
            "The labels of this fleet in a store that holds several, such as region=eu."),
    FLEET_NODES("fleet.nodes", "COUNT", "Nt, the hosts in the fleet, while Prometheus gives no figure."),
    FLEET_AVAILABLE(
            "fleet.available",
            "COUNT",
            "N, the hosts that can take a VM, while Prometheus gives no figure: by default all."),
    FLEET_ARRIVALS_QUERY(
            "fleet.arrivals-query",
            "PROMQL",
            "The VMs that start in the fleet each second; by default, those that the agents count."),
    HINTS_WEIGHTS_FILE(
            "hints.weights-file", "FILE", "Network weights from `virtdrift train`, in place of the shipped ones."),
    HAPROXY_LISTEN_ADDRESS("haproxy.listen-address", "HOST:PORT", "Where to answer HAProxy's agent-check."),
    LOG_LEVEL("log.level", "LEVEL", "One of debug, info, warn and error.");

    private final String path;
    private final String valueLabel;

    private final String description;

    Key(String path, String valueLabel, String description) {
        this.path = path;
        this.valueLabel = valueLabel;

        this.description = description;
    }

    static Optional<Key> at(String path) {
        return Arrays.stream(values()).filter(key -> key.path.equals(path)).findFirst();
    }

    public String path() {
        return path;
    }

    /** Empty for none. */
    public String defaultValue() {
        return Value.in(Settings.DEFAULTS, this).text();
    }

    String valueLabel() {
        return valueLabel;
    }

    String description() {
        return description;
    }
}
