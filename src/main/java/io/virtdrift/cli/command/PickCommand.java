package io.virtdrift.cli.command;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.FleetHost;
import io.virtdrift.advice.Placement;
import io.virtdrift.cli.placement.FleetSurvey;
import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.sample.Unit;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the host for the next VM: one of the K best, at random. */
@Command(description = "Example: host=$(virtdrift pick) && virsh -c \"qemu+ssh://$host/system\" create web.xml")
public final class PickCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--label",
            paramLabel = "NAME",
            description = "The label that names a host, such as hostname. A port is dropped. Default: instance")
    private String label = "instance";

    @Option(
            names = "--where",
            paramLabel = "LABEL=VALUE",
            description = "Choose only among the targets with this label. May be repeated.")
    private Map<String, String> where = new LinkedHashMap<>();

    @Option(names = "--explain", description = "Also show K and the candidates' odds, on stderr.")
    private boolean explain;

    @Option(names = "--seed", paramLabel = "N", description = "Makes the draw repeatable.")
    private @Nullable Long seed;

    @Mixin
    private final SettingsOptions options = new SettingsOptions("prometheus.", "hints.");

    @Override
    public void run() {
        Settings settings = options.load();
        Endpoint prometheus = settings.prometheus();
        if (prometheus == null) {
            throw new BadInputException(
                    "pick ranks the hosts that Prometheus scrapes; set prometheus.url, such as --prometheus.url=http://localhost:9090");
        }
        AllocationNetwork network = WeightsFile.load(settings.weightsFile());
        PrintWriter err = spec.commandLine().getErr();
        List<FleetHost> fleet = new FleetSurvey(new PrometheusClient(prometheus), label, where)
                .hosts(warning -> err.println("virtdrift: " + Text.printable(warning)));
        // Random's first draws barely differ between seeds that are close together, so the seed is mixed first.
        Random random = seed == null ? new Random() : new Random(new SplittableRandom(seed).nextLong());
        Placement placement = Placement.among(fleet, network, random).orElseThrow(() -> noHost(fleet, prometheus));
        if (explain) {
            explain(placement, err);
        }
        spec.commandLine().getOut().println(placement.draw(random).name());
    }

    private UnavailableException noHost(List<FleetHost> fleet, Endpoint prometheus) {
        if (fleet.isEmpty()) {
            return new UnavailableException("Prometheus at " + prometheus.url()
                    + " has no recent figures for any usable host" + (where.isEmpty() ? "" : " with " + where)
                    + "; check that it scrapes the agents, and that the hosts' clocks are right");
        }
        return new UnavailableException("no host can take a VM (" + fleet.size()
                + " reporting): each has lost libvirt or is short of memory; run `virtdrift doctor` on them");
    }

    private static void explain(Placement placement, PrintWriter err) {
        err.printf(
                Locale.ROOT,
                "K = %d of %d available hosts, %s, at a load of %s.%n",
                placement.candidates().size(),
                placement.situation().available(),
                placement.bursting() ? "in a burst" : "in calm",
                Unit.RATIO.format(placement.situation().loadRatio()));
        TextTable table = new TextTable("HOST", "ODDS", "CPUS", "BUSY", "WEIGHT");
        double totalCapacity = placement.totalCapacity();
        for (FleetHost host : placement.candidates()) {
            table.add(
                    host.name(),
                    Unit.RATIO.format(host.capacity() / totalCapacity),
                    Unit.NONE.format(host.cpus()),
                    Unit.RATIO.format(host.busyRatio()),
                    Unit.RATIO.format(host.weightRatio()));
        }
        table.print(err);
    }
}
