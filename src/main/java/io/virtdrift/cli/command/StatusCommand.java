package io.virtdrift.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.virtdrift.cli.status.DaemonOptions;
import io.virtdrift.cli.status.FleetQuery;
import io.virtdrift.cli.status.FleetStatus;
import io.virtdrift.cli.status.StatusText;
import io.virtdrift.cli.terminal.Flags;
import io.virtdrift.client.DaemonClient;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.Overview;
import io.virtdrift.serve.api.VmBrief;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows what a running daemon's status page shows. */
@Command(
        description = {
            "%nWithout --url it finds the daemon, and the certificate to expect of it, in the settings.",
            "%nExamples:",
            "  virtdrift status",
            "  virtdrift status db-1",
            "  virtdrift status --fleet --prometheus.url=http://prometheus:9090",
            "  virtdrift status --json --url=https://compute-7:9177 --username=ops --password-file=ops.password%n"
        })
public final class StatusCommand implements Runnable {

    private static final int FLEET_TOP = 20;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "VM", description = "A VM's name or UUID, to show that VM in detail.")
    private @Nullable String vm;

    @Option(names = "--json", description = "Print the API's JSON.")
    private boolean json;

    @Option(names = "--fleet", description = "Rank the hosts and VMs of the whole fleet, from Prometheus.")
    private boolean fleet;

    @Option(
            names = "--top",
            paramLabel = "COUNT",
            description = "Show only this many VMs. Default: all, or " + FLEET_TOP + " of the fleet's")
    private @Nullable Integer top;

    @Mixin
    private final DaemonOptions daemonOptions = new DaemonOptions();

    @Mixin
    private final SettingsOptions options =
            new SettingsOptions("web.listen-address", "web.config.file", "prometheus.url").alsoUsing("prometheus.");

    @Override
    public void run() {
        if (top != null && top < 1) {
            throw new BadInputException("--top is " + top + "; give 1 or more");
        }
        if (fleet) {
            showFleet(Objects.requireNonNullElse(top, FLEET_TOP));
        } else {
            showHost(Objects.requireNonNullElse(top, Integer.MAX_VALUE));
        }
    }

    private void showFleet(int most) {
        Flags.refuse(spec, "with --fleet", "--web.");
        if (vm != null || daemonOptions.anyGiven()) {
            throw new BadInputException(
                    "--fleet asks Prometheus and no single daemon, so it takes neither a VM nor --url and its credentials; use the prometheus.* settings");
        }
        Endpoint prometheus = options.load().prometheus();
        if (prometheus == null) {
            throw new BadInputException(
                    "--fleet ranks what Prometheus scrapes; set prometheus.url, such as --prometheus.url=http://localhost:9090");
        }
        FleetStatus status;
        try {
            status = new FleetQuery(new PrometheusClient(prometheus)).ask(most);
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
        if (status.hostCount() == 0) {
            throw new UnavailableException("Prometheus at " + prometheus.url()
                    + " has no figures of any virtdrift; check that it scrapes the agents");
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Text.printable(Json.GSON.toJson(status)));
        } else {
            StatusText.printFleet(status, out);
        }
    }

    private void showHost(int most) {
        Flags.refuse(spec, "without --fleet", "--prometheus.");
        if (vm != null) {
            Flags.refuse(spec, "for one VM", "--top");
        }
        DaemonClient daemon = daemonOptions.client(options);
        String body = daemon.get(
                        vm == null
                                ? "vms"
                                : "vms/" + URLEncoder.encode(vm, UTF_8).replace("+", "%20"))
                .orElseThrow(() -> vm == null
                        ? daemon.notADaemon()
                        : new BadInputException(
                                "no single VM is called " + vm + "; give a domain name that `virtdrift status` lists"));
        JsonObject answer = parse(body).orElseThrow(daemon::notADaemon);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            printJson(answer, most, out);
        } else if (vm == null) {
            StatusText.printRanking(Json.GSON.fromJson(answer, Overview.class), most, out);
        } else {
            StatusText.printVm(
                    Json.GSON.fromJson(answer, VmBrief.class),
                    Json.GSON.fromJson(answer, Detail.OfVm.class),
                    Json.GSON.fromJson(answer, Detail.class),
                    out);
        }
    }

    private void printJson(JsonObject answer, int most, PrintWriter out) {
        if (vm == null) {
            List<JsonElement> vms = answer.getAsJsonArray("vms").asList();
            vms.subList(Math.min(most, vms.size()), vms.size()).clear();
        }
        // Gson leaves some control characters as they are; these escapes are JSON's own.
        out.println(Text.printable(answer.toString()));
    }

    private static Optional<JsonObject> parse(String body) {
        try {
            return JsonParser.parseString(body) instanceof JsonObject answer && answer.has("simulated")
                    ? Optional.of(answer)
                    : Optional.empty();
        } catch (JsonParseException otherText) {
            return Optional.empty();
        }
    }
}
