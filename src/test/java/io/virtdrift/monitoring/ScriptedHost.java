package io.virtdrift.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stands in for the agent of a host, to stage events that are too large for real guests. All its VMs are on one Ceph pool. */
final class ScriptedHost implements AutoCloseable {
    /** One scrape: well, except for what the script says. */
    static final class Page {
        private final Map<String, Double> values = new LinkedHashMap<>();
        private final String host;
        private final double minute;

        private Page(String host, double minute) {
            this.host = host;
            this.minute = minute;
        }

        boolean during(double fromMinute, double toMinute) {
            return minute >= fromMinute && minute < toMinute;
        }

        void host(String metric, double value) {
            values.put(metric, value);
        }

        void vm(int vm, String metric, String labels) {
            values.put("%s{domain=\"vm%d\",%s}".formatted(metric, vm, labels), 1.0);
        }

        void condition(int vm, Condition.Kind kind) {
            condition(vm, kind, kind.severity());
        }

        void condition(int vm, Condition.Kind kind, Severity severity) {
            vm(vm, "virtdrift_condition_info", "kind=\"%s\",severity=\"%s\"".formatted(kind.label(), severity.label()));
        }

        /** {@code harm} is slow or failing. */
        void storage(int vm, String harm) {
            vm(
                    vm,
                    "virtdrift_backend_harm_info",
                    "harm=\"%s\",kind=\"ceph\",backend=\"volumes\",shared=\"true\"".formatted(harm));
        }

        private void well(int vm) {
            vm(vm, "virtdrift_domain_info", "uuid=\"%s-%d\"".formatted(host, vm));
            vm(vm, "virtdrift_domain_state_info", "state=\"running\",reason=\"booted\",watch=\"scored\"");
            vm(vm, "virtdrift_disk_backend_info", "target_device=\"vda\",kind=\"ceph\",backend=\"volumes\"");
        }
    }

    private final HttpServer server;
    private final int vms;
    private final Consumer<Page> script;
    private long firstScrapeNanos;
    private volatile double minute;

    ScriptedHost(int vms, Consumer<Page> script) {
        this.vms = vms;
        this.script = script;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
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
        Page page = new Page(String.valueOf(port()), minute);
        page.host("virtdrift_libvirt_up", 1);
        IntStream.range(0, vms).forEach(page::well);
        script.accept(page);
        return page.values.entrySet().stream()
                .map(series -> series.getKey() + " " + series.getValue() + "\n")
                .collect(Collectors.joining());
    }
}
