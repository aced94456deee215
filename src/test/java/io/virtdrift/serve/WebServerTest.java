package io.virtdrift.serve;

import static io.virtdrift.serve.Clients.PLAIN;
import static io.virtdrift.serve.Clients.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Report;
import io.virtdrift.support.BadInputException;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.Scrape;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest {
    private static final Report REPORT = Reports.of(Reports.vm("web"));

    private final Served served = Served.plain(REPORT);

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void answersPrometheusInTheTextFormatEvenWhenItPrefersOpenMetrics() throws Exception {
        HttpResponse<byte[]> response = send(
                PLAIN,
                "GET",
                served.url("/metrics"),
                "Accept",
                "application/openmetrics-text;version=1.0.0,text/plain;version=0.0.4;q=0.5",
                "Accept-Encoding",
                "gzip");

        assertThat(response.headers().firstValue("Content-Type")).contains("text/plain; version=0.0.4; charset=utf-8");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(response.body())))
                .hasContent(Http.get(served.url("/metrics")).body());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gzip|true",
                "br, GZIP , zstd|true",
                "gzip;q=0.5|true",
                "gzip;q=0|false",
                "gzip; q=0.0|false",
                "identity|false"
            })
    void compressesOnlyForClientsThatAcceptIt(String accepted, boolean compressed) throws Exception {
        for (String path : List.of("/metrics", "/api/v1/vms")) {
            HttpResponse<byte[]> response = send(PLAIN, "GET", served.url(path), "Accept-Encoding", accepted);

            assertThat(response.headers().firstValue("Content-Encoding").isPresent())
                    .isEqualTo(compressed);
            assertThat(response.body()[0] == 0x1f).isEqualTo(compressed);
        }
    }

    @Test
    void picksFamiliesByName() {
        String page = Http.get(served.url("/metrics?name%5B%5D=libvirt_up&name%5B%5D=virtdrift_bursts_total"))
                .body();

        assertThat(Scrape.parse(page).series())
                .map(Scrape.Series::name)
                .containsExactlyInAnyOrder("libvirt_up", "virtdrift_bursts_total");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/metrics",
                "/metrics?name%5B%5D=libvirt_up",
                "/",
                "/static/uplot.js",
                "/-/healthy",
                "/-/ready",
                "/api/v1/vms",
                "/api/v1/vms/web",
                "/api/v1/host",
                "/api/v1/hints"
            })
    void eachPathTakesGetAndHeadAlone(String path) throws Exception {
        HttpResponse<byte[]> get = send(PLAIN, "GET", served.url(path));
        HttpResponse<byte[]> head = send(PLAIN, "HEAD", served.url(path));

        assertThat(List.of(get.statusCode(), head.statusCode())).containsOnly(200);
        assertThat(get.body()).isNotEmpty();
        assertThat(head.body()).isEmpty();
        assertThat(head.headers().firstValue("Content-Type"))
                .isEqualTo(get.headers().firstValue("Content-Type"));
        for (String method : List.of("POST", "PUT", "DELETE", "OPTIONS")) {
            HttpResponse<byte[]> refused = send(PLAIN, method, served.url(path));
            assertThat(refused.statusCode()).isEqualTo(405);
            assertThat(refused.headers().firstValue("Allow")).contains("GET, HEAD");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/metric",
                "/metrics/",
                "/metricsx",
                "/api/v1",
                "/api/v1/vms/",
                "/api/v1/vms/gone",
                "/static/",
                "/static/../WebServer.class",
                "/static/PageFiles.class"
            })
    void unknownPathsAreNotFound(String path) {
        assertThat(Http.get(served.url(path)).statusCode()).isEqualTo(404);
    }

    @Test
    void isHealthyButNotReadyBeforeTheFirstReading() {
        served.publish(Reports.withHost(
                REPORT,
                true,
                new HostReport(0, Double.NaN, Double.NaN, List.of(), Findings.NONE, BurstState.NONE, Condition.NONE)));

        assertThat(probe("healthy")).isEqualTo("200 Healthy.");
        assertThat(probe("ready")).startsWith("503 Not ready");
        assertThat(served.json("/api/v1/host").get("cpus").isJsonNull()).isTrue();
    }

    @Test
    void anOutageOfLibvirtIsSaidButIsNoReasonToRestart() {
        served.publish(Reports.withHost(REPORT, false, REPORT.host()));

        assertThat(probe("healthy")).startsWith("200 Healthy. libvirt is down");
        assertThat(probe("ready")).startsWith("200 Ready. libvirt is down");
    }

    @Test
    void aLoopThatStopsTickingIsNeitherHealthyNorReady() {
        served.passSeconds(29);
        assertThat(probe("ready")).isEqualTo("200 Ready.");

        served.passSeconds(16);
        assertThat(List.of(probe("healthy"), probe("ready")))
                .allMatch(line -> line.startsWith("503 Not healthy: the sampling loop last ran 45 s ago"));
    }

    @Test
    void aPortInUseIsOneLineWithTheRemedy() {
        assertThatThrownBy(() -> start(served.port(), "/metrics"))
                .isInstanceOf(BadInputException.class)
                .hasMessage(
                        "cannot listen on localhost:%d: address already in use; stop the program that has the port, or change web.listen-address",
                        served.port());
    }

    @Test
    void theMetricsCanMove() {
        try (WebServer moved = start(0, "/probe")) {
            String base = "http://127.0.0.1:" + moved.port();

            assertThat(Http.get(base + "/probe").body()).contains("libvirt_up 1");
            assertThat(Http.get(base + "/metrics").body()).contains("The metrics are at /probe");
        }
    }

    @Test
    void aFaultNeverPassesForAWholePage() {
        served.publish(Reports.of(Reports.vm("web").with(vm -> vm.nova = null)));

        assertThatThrownBy(() -> Http.get(served.url("/api/v1/vms"))).isInstanceOf(UncheckedIOException.class);
        assertThat(probe("healthy")).startsWith("200");
    }

    private static WebServer start(int port, String telemetryPath) {
        return WebServer.start(
                new WebServer.Options(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port), telemetryPath, null, true),
                () -> REPORT,
                () -> Reports.NOW);
    }

    private String probe(String name) {
        HttpResponse<String> response = Http.get(served.url("/-/" + name));
        return response.statusCode() + " " + response.body().strip();
    }
}
