package io.virtdrift.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Report;
import io.virtdrift.serve.http.ExchangeThreads;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;

/** A web server on a loopback port, with a report and a clock that the test sets. */
public final class Served implements AutoCloseable {
    private final AtomicReference<Report> report;
    private final AtomicReference<Moment> clock = new AtomicReference<>(Reports.NOW);
    private final WebServer server;

    Served(Report first, Path webFile, ExchangeThreads.Limits limits) {
        this(first, webFile, limits, true);
    }

    private Served(Report first, Path webFile, ExchangeThreads.Limits limits, boolean libvirtMetrics) {
        report = new AtomicReference<>(first);
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        server = WebServer.start(
                new WebServer.Options(address, "/metrics", webFile, libvirtMetrics), report::get, clock::get, limits);
    }

    public static Served plain(Report report) {
        return behind(null, report);
    }

    public static Served plain(Report report, boolean libvirtMetrics) {
        return new Served(report, null, ExchangeThreads.Limits.USUAL, libvirtMetrics);
    }

    public static Served behind(Path webFile, Report report) {
        return new Served(report, webFile, ExchangeThreads.Limits.USUAL);
    }

    public void publish(Report next) {
        report.set(next);
    }

    public void passSeconds(double seconds) {
        clock.updateAndGet(now -> now.plusSeconds(seconds));
    }

    public int port() {
        return server.port();
    }

    public String url(String path) {
        return server.scheme() + "://127.0.0.1:" + port() + path;
    }

    public JsonObject json(String path) {
        HttpResponse<String> response = Http.get(url(path));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Type")).contains("application/json");
        return JsonParser.parseString(response.body()).getAsJsonObject();
    }

    @Override
    public void close() {
        server.close();
    }
}
