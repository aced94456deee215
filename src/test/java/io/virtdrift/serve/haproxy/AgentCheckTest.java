package io.virtdrift.serve.haproxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.support.BadInputException;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class AgentCheckTest {
    private static final Report REPORT = Reports.of(
            Reports.vm("café 1").with(vm -> vm.weightRatio = 0.25),
            Reports.vm("web").with(vm -> vm.weightRatio = 0.5));

    @Test
    void answersWithTheNamedVmsWeight() throws IOException {
        try (AgentCheckServer server = serve()) {
            assertThat(ask(server, "100 web\n")).isEqualTo("50%\n");
            assertThat(ask(server, " 200\tcafé 1\r\nignored")).isEqualTo("25%\n");
            assertThat(ask(server, "100 web")).as("without its newline").isEqualTo("50%\n");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "web",
                "100",
                "100 db",
                "100 WEB",
                "0 web",
                "257 web",
                "-5 web",
                "1e2 web",
                "99999999999 web",
                "1 web"
            })
    void aLineThatItCannotUseLeavesTheWeightAlone(String line) {
        assertThat(check(REPORT, Reports.NOW).percent(line)).isEqualTo(100);
    }

    @Test
    void aStaleReportLeavesTheWeightAlone() {
        assertThat(check(REPORT, Reports.NOW.plusSeconds(31)).percent("100 web"))
                .isEqualTo(100);
    }

    @Property(seed = "1")
    void haproxyArrivesAtTheNearestWeightAboveZero(
            @ForAll @IntRange(min = 1, max = 256) int weight, @ForAll @DoubleRange(max = 1) double ratio) {
        int percent = AgentCheck.percent(weight, ratio);
        assertThat(percent).isBetween(1, 100);
        int applied = weight * percent / 100;
        assertThat(applied).isPositive();
        assertThat((double) applied)
                .isCloseTo(Math.max(1, weight * ratio), within(0.51 + Math.floorDiv(weight, 101) * 1.0));
    }

    @Property(seed = "1", tries = 200)
    void anyBytesGetOneHarmlessLine(@ForAll byte[] bytes) throws IOException {
        try (AgentCheckServer server = serve()) {
            assertThat(ask(server, new String(bytes, ISO_8859_1))).isEqualTo("100%\n");
        }
    }

    @Test
    void aLineMayArriveInPieces() throws IOException {
        try (AgentCheckServer server = serve();
                Socket slow = connect(server, "100 w")) {
            assertThat(ask(server, "100 café 1\n")).isEqualTo("25%\n");
            slow.getOutputStream().write("eb\n".getBytes(UTF_8));
            assertThat(reply(slow)).isEqualTo("50%\n");
        }
    }

    @Test
    void aLineThatReachesTheLimitIsAnsweredAsItStands() throws IOException {
        try (AgentCheckServer server = serve();
                Socket socket = connect(server, "100 web" + " ".repeat(AgentCheckServer.MOST_LINE_BYTES - 7))) {
            assertThat(reply(socket)).isEqualTo("100%\n");
        }
    }

    @Test
    void moreSilentClientsThanTheLimitHoldUpNobodyAndAreAllDismissed() throws IOException {
        List<Socket> silent = new ArrayList<>();
        try (AgentCheckServer server = serve()) {
            while (silent.size() < AgentCheckServer.MOST_CONNECTIONS + 50) {
                silent.add(connect(server, ""));
            }
            assertThat(ask(server, "100 web\n")).isEqualTo("50%\n");
            for (Socket socket : silent) {
                assertThat(reply(socket)).isEqualTo("100%\n");
            }
        } finally {
            for (Socket socket : silent) {
                socket.close();
            }
        }
    }

    @Test
    void aPortInUseIsOneClearLine() {
        try (AgentCheckServer first = serve()) {
            assertThatThrownBy(() -> serve(first.port()))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll(":" + first.port(), "haproxy.listen-address");
        }
    }

    @Test
    void aVmAlsoGoesByItsUuidAndByItsNameInNova() {
        VmReport vm = REPORT.vms().stream()
                .filter(one -> one.name().equals("web"))
                .findFirst()
                .orElseThrow();
        assertThat(check(REPORT, Reports.NOW)
                        .percent("100 " + vm.uuid().toString().toUpperCase(Locale.ROOT)))
                .isEqualTo(50);
        assertThat(Weights.names("instance-1", "ab", "web", "shop"))
                .containsExactly("instance-1", "ab", "AB", "web", "shop/web");
        assertThat(new AgentCheck(name -> List.of(0.2, 0.3)).percent("100 web"))
                .as("two VMs of one name")
                .isEqualTo(100);
    }

    private static AgentCheck check(Report report, Moment now) {
        return new AgentCheck(new OwnWeights(() -> report, () -> now));
    }

    private static AgentCheckServer serve() {
        return serve(0);
    }

    private static AgentCheckServer serve(int port) {
        return AgentCheckServer.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                new OwnWeights(() -> REPORT, () -> Reports.NOW));
    }

    private static Socket connect(AgentCheckServer server, String sent) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(sent.getBytes(UTF_8));
        return socket;
    }

    private static String ask(AgentCheckServer server, String line) throws IOException {
        try (Socket socket = connect(server, line)) {
            socket.shutdownOutput();
            return reply(socket);
        }
    }

    private static String reply(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }
}
