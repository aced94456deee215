package io.virtdrift.cli.command;

import io.virtdrift.daemon.Daemon;
import io.virtdrift.rule.Selector;
import io.virtdrift.rule.Sensitivity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.source.demo.SimulatedHost;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Clocks;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs the daemon on a simulated host. */
@Command(
        description = {
            "The VMs have three days of history and a slow disk under way. A leak, a noisy neighbour and bursts follow."
                    + " It reads no settings file unless --config names one, and keeps no state.",
            "",
            "  virtdrift demo --web.listen-address=127.0.0.1:9178",
            ""
        })
public final class DemoCommand implements Callable<Integer> {
    private static final int MOST_VMS = 4000;
    /** Hints for a fleet of one would show nothing. */
    private static final Settings.Fleet FLEET = new Settings.Fleet(24, 20, null);

    private static final List<VmRule> RULES = List.of(
            new VmRule(
                    1,
                    new TreeMap<>(Map.of(Selector.NOVA_NAME, "db-*")),
                    true,
                    Sensitivity.NORMAL,
                    true,
                    true,
                    "databases"),
            new VmRule(
                    2, new TreeMap<>(Map.of(Selector.PROJECT, "infra")), false, Sensitivity.NORMAL, false, true, ""));

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--vms",
            paramLabel = "COUNT",
            description = "How many VMs to simulate, up to " + MOST_VMS + ". Default: 16")
    private int vms = 16;

    @Option(names = "--seed", paramLabel = "NUMBER", description = "Chooses the VMs' identities and noise. Default: 1")
    private long seed = 1;

    @Mixin
    private final SettingsOptions options = new SettingsOptions("web.", "sample.", "log.")
            .alsoUsing(
                    "libvirt.metrics",
                    "state.",
                    "control.",
                    "detector.warm-up",
                    "prometheus.",
                    "fleet.",
                    "hints.",
                    "haproxy.");

    @Override
    public Integer call() {
        if (vms < 1 || vms > MOST_VMS) {
            throw new BadInputException("--vms is " + vms + "; write a whole number from 1 to " + MOST_VMS);
        }
        Settings settings = settings();
        SimulatedHost host = new SimulatedHost(vms, seed, settings.sampleInterval(), settings.warmUp(), Clocks.now());
        Daemon daemon = new Daemon(settings, this::settings, host, Daemon.Mode.SIMULATED);
        host.livePast(daemon::rehearse);
        return daemon.serve();
    }

    /** The installed file would have the demo take the real daemon's ports, and answer its HAProxy. */
    private Settings settings() {
        Settings given = options.load(options.file().filter(file -> wasGiven("--config")));
        boolean fleetGiven = given.fleet().nodes() > 1 || given.prometheus() != null || wasGiven("--fleet.nodes");
        return given.with(
                fleetGiven ? given.fleet() : FLEET,
                wasGiven("--control.socket") ? given.controlSocket() : given.demoSocket(),
                wasGiven("--config") ? given.rules() : RULES);
    }

    private boolean wasGiven(String flag) {
        return spec.commandLine().getParseResult().hasMatchedOption(flag);
    }
}
