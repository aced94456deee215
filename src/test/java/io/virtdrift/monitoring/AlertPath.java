package io.virtdrift.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpServer;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prometheus, Alertmanager and a webhook, on the shipped files. Only the ports and the durations differ. */
final class AlertPath implements AutoCloseable {
    /** How long one of the shipped files' minutes lasts here. */
    static final Duration MINUTE = Duration.ofSeconds(2);

    private static final Pattern DURATION =
            Pattern.compile("((?:for|group_wait|group_interval|repeat_interval): |\\[|offset )(\\d+[smh])\\b");

    record Alert(String status, Map<String, String> labels, Map<String, String> annotations) {
        String name() {
            return labels.get("alertname");
        }
    }

    record Notification(String receiver, List<Alert> alerts) {
        List<Alert> firing() {
            return alerts.stream()
                    .filter(alert -> alert.status().equals("firing"))
                    .toList();
        }

        /** Such as "pages: VirtdriftVmStarved". */
        String describe() {
            return receiver + ": "
                    + (firing().isEmpty()
                            ? "all resolved"
                            : firing().stream().map(Alert::name).distinct().collect(Collectors.joining(" ")));
        }
    }

    private record Routed(Map<String, String> labels, Map<String, String> annotations, List<Receiver> receivers) {}

    private record Receiver(String name) {}

    private final List<Notification> received = new CopyOnWriteArrayList<>();
    private final HttpServer webhook;
    private final Child alertmanager;
    private final PrometheusServer prometheus;
    private final String address = instance(Http.freePort());

    AlertPath(Path dir, List<Integer> agentPorts) throws IOException {
        Path program = Requires.program("prometheus-alertmanager");
        webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                received.add(new Gson().fromJson(body, Notification.class));
                exchange.sendResponseHeaders(200, -1);
            }
        });
        webhook.start();

        String routing = shortened(Shipped.ALERTMANAGER)
                .replace(":5001/", ":" + webhook.getAddress().getPort() + "/");
        alertmanager = Child.start(
                program,
                "--config.file=" + Files.writeString(dir.resolve("alertmanager.yml"), routing),
                "--storage.path=" + dir.resolve("alertmanager"),
                "--web.listen-address=" + address,
                "--cluster.listen-address=");
        Http.awaitOk("http://" + address + "/-/ready", alertmanager);

        for (Path rules : Shipped.rules()) {
            Files.writeString(dir.resolve(rules.getFileName()), shortened(rules));
        }
        prometheus = PrometheusServer.start(
                dir,
                Shipped.text(Shipped.PROMETHEUS)
                        .replace("_interval: 15s", "_interval: 1s")
                        .replace("127.0.0.1:9093", address)
                        .replace(
                                "127.0.0.1:9177",
                                agentPorts.stream().map(AlertPath::instance).collect(Collectors.joining("\", \""))),
                "--rules.alert.resend-delay=5s");
    }

    static String instance(int port) {
        return "127.0.0.1:" + port;
    }

    /** What has arrived about one host, oldest first. */
    List<Notification> about(int agentPort) {
        return received.stream()
                .filter(notification -> notification.alerts().stream()
                        .anyMatch(alert ->
                                instance(agentPort).equals(alert.labels().get("instance"))))
                .toList();
    }

    /** All that has arrived, oldest first. */
    List<Notification> received() {
        return List.copyOf(received);
    }

    /** The alerts that Alertmanager now has for the receiver that tells no one. */
    List<Alert> notices() {
        return Stream.of(new Gson()
                        .fromJson(
                                Http.get("http://" + address + "/api/v2/alerts").body(), Routed[].class))
                .filter(alert -> alert.receivers().equals(List.of(new Receiver("notices"))))
                .map(alert -> new Alert("firing", alert.labels(), alert.annotations()))
                .toList();
    }

    PrometheusServer prometheus() {
        return prometheus;
    }

    @Override
    public void close() {
        prometheus.close();
        alertmanager.close();
        webhook.stop(0);
    }

    private static String shortened(Path file) {
        return DURATION.matcher(Shipped.text(file))
                .replaceAll(match -> match.group(1)
                        + Duration.parse("PT" + match.group(2)).toSeconds() * MINUTE.toMillis() / 60 + "ms");
    }
}
