package io.virtdrift.cli.command;

import io.virtdrift.cli.fleet.FleetOptions;
import io.virtdrift.cli.fleet.FleetWeights;
import io.virtdrift.daemon.Logging;
import io.virtdrift.daemon.StopSignal;
import io.virtdrift.serve.haproxy.AgentCheckServer;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.Clocks;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Answers HAProxy's agent-check for the whole fleet, so that its configuration need not follow a VM that migrates. */
@Command(
        description = {
            "Run it beside the balancer. A VM goes by its name in libvirt or Nova, by project/name, or by its UUID.",
            "",
            "  virtdrift agent-check --prometheus.url=http://127.0.0.1:9090",
            ""
        })
public final class AgentCheckCommand implements Callable<Integer> {
    private static final int USUAL_PORT = 9178;

    @Mixin
    private final SettingsOptions options = new SettingsOptions("haproxy.", "prometheus.", "log.");

    @Override
    public Integer call() {
        Settings settings = options.load();
        Logging.setLevel(settings.logLevel());
        FleetWeights weights = new FleetWeights(FleetOptions.client(settings, "agent-check"), Clocks::now);
        InetSocketAddress address = Objects.requireNonNullElse(
                settings.haproxyAddress(), new InetSocketAddress(InetAddress.getLoopbackAddress(), USUAL_PORT));
        try (AgentCheckServer server = AgentCheckServer.start(address, weights)) {
            LoggerFactory.getLogger(AgentCheckCommand.class)
                    .info("Answering agent-checks for the fleet on {}:{}", address.getHostString(), server.port());
            StopSignal stop = new StopSignal();
            int code = 1;
            try {
                do {
                    weights.poll();
                } while (stop.sleepUntil(System.nanoTime() + FleetWeights.POLL_INTERVAL.toNanos()));
                code = 0;
            } finally {
                stop.finish(code);
            }
            return code;
        }
    }
}
