package io.virtdrift.bench;

import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import io.virtdrift.allocation.HintAdvisor;
import io.virtdrift.collect.Clocks;
import io.virtdrift.collect.simulated.SimulatedHost;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.ModelMemory;
import io.virtdrift.model.AgentStatus;
import io.virtdrift.model.Report;
import io.virtdrift.serve.metrics.ReportCollector;
import io.virtdrift.store.WeightsFile;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;

/** The peer for scrapes: simpleclient's own server, with the same series of a simulated host. Its VMs stand still. */
final class StockExporter {
    private StockExporter() {}

    /** Starts it in a JVM of its own, with the daemon's collector and compiler. */
    static DaemonProcess start(int vms) {
        int port = Http.freePort();
        Child child = Child.start(
                Path.of(System.getProperty("java.home"), "bin/java"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xms8m",
                "-Xmx1g",
                "-Dsun.net.httpserver.nodelay=true",
                "-cp",
                System.getProperty("java.class.path"),
                StockExporter.class.getName(),
                port,
                vms);
        DaemonProcess peer = new DaemonProcess(child, port);
        Http.awaitOk(peer.url("/metrics"), child);
        return peer;
    }

    public static void main(String[] arguments) throws IOException {
        Report report = simulate(Integer.parseInt(arguments[1]));
        CollectorRegistry registry = new CollectorRegistry();
        registry.register(new ReportCollector(true, () -> report));
        new HTTPServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])), registry);
    }

    private static Report simulate(int vms) {
        Duration warmUp = Duration.ofMinutes(15);
        Engine engine = new Engine(warmUp, new HintAdvisor(WeightsFile.load(null), 1, 1), ModelMemory.NONE);
        AgentStatus agent = Reports.of().agent();
        AtomicReference<Report> latest = new AtomicReference<>();
        new SimulatedHost(vms, 1, Duration.ofSeconds(15), warmUp, Clocks.now())
                .livePast(readings -> latest.set(engine.step(readings, agent)));
        return latest.get();
    }
}
