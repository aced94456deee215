package io.virtdrift.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.virtdrift.report.Condition;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Stands in for the agent of a host with 20 VMs, to stage events that are too large for real guests. */
final class ScriptedHost implements AutoCloseable {
    private static final int VMS = 20;

    /** One scrape: well, except for what the script says. */
    static final class Page {
        private final Map<String, Double> values = new LinkedHashMap<>();
        private final double minute;

        private Page(double minute) {
            this.minute = minute;
        }

        boolean during(double fromMinute, double toMinute) {
            return minute >= fromMinute && minute < toMinute;
        }

        void host(String metric, double value) {
            values.put(metric, value);
        }

        void vm(int vm, String metric, double value) {
            values.put("%s{domain=\"vm%d\"}".formatted(metric, vm), value);
        }

        void condition(int vm, Condition.Kind kind) {
            values.put(
                    "virtdrift_condition_info{domain=\"vm%d\",kind=\"%s\",severity=\"%s\"}"
                            .formatted(vm, kind.label(), kind.severity().label()),
                    1.0);
        }

        void state(int vm, String state, String reason, String watch) {
            String prefix = "virtdrift_domain_state_info{domain=\"vm%d\",".formatted(vm);
            values.keySet().removeIf(series -> series.startsWith(prefix));
            values.put(prefix + "state=\"%s\",reason=\"%s\",watch=\"%s\"}".formatted(state, reason, watch), 1.0);
        }
    }

    private final HttpServer server;
    private final Consumer<Page> script;
    private long firstScrapeNanos;
    private volatile double minute;

    ScriptedHost(Consumer<Page> script) throws IOException {
        this.script = script;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/metrics", exchange -> {
            try (exchange) {
                byte[] body = scrape().getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** The script's time at the latest scrape. */
    double minute() {
        return minute;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private String scrape() {
        if (firstScrapeNanos == 0) {
            firstScrapeNanos = System.nanoTime();
        }
        minute = (double) (System.nanoTime() - firstScrapeNanos) / AlertPath.MINUTE.toNanos();
        Page page = new Page(minute);
        page.host("virtdrift_libvirt_up", 1);
        page.host("virtdrift_host_anomalous", 0);
        for (int vm = 0; vm < VMS; vm++) {
            page.state(vm, "running", "booted", "scored");
            for (String metric : List.of("anomalous", "cpu_steal_ratio", "steal_suspect_ratio", "new_normals_total")) {
                page.vm(vm, "virtdrift_" + metric, 0);
            }
        }
        script.accept(page);
        return page.values.entrySet().stream()
                .map(series -> series.getKey() + " " + series.getValue() + "\n")
                .collect(Collectors.joining());
    }
}
