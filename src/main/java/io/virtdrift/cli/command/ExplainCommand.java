package io.virtdrift.cli.command;

import io.virtdrift.cli.explain.FromJournal;
import io.virtdrift.cli.explain.FromPrometheus;
import io.virtdrift.cli.status.DaemonOptions;
import io.virtdrift.cli.terminal.Flags;
import io.virtdrift.cli.terminal.When;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.QueryException;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Says what was unusual about one VM at one time. */
@Command(
        description = {
            "%nWith prometheus.url it works on any machine. Otherwise, or with --url, it asks the daemon for its journal.",
            "%n  virtdrift explain db-1 --at \"yesterday 03:10\"%n"
        })
public final class ExplainCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "VM", description = "A VM's UUID, its domain name, or its name in Nova.")
    private String vm = "";

    @Option(names = "--at", paramLabel = "WHEN", description = "A time, or how long ago, such as 2h. Default: now")
    private String at = "now";

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of the times, such as Europe/Berlin. Default: this machine's")
    private @Nullable String zoneName;

    @Mixin
    private final DaemonOptions daemon = new DaemonOptions();

    @Mixin
    private final SettingsOptions options = new SettingsOptions(
                    "prometheus.url", "web.listen-address", "web.config.file")
            .alsoUsing("prometheus.", "detector.", "sample.");

    @Override
    public void run() {
        ZoneId zone = zoneName == null ? ZoneId.systemDefault() : When.zone(zoneName);
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Instant time = When.parse("--at", at, now, zone);
        if (time.isAfter(now)) {
            throw new BadInputException(
                    "--at is " + time + ", which has yet to come; give an earlier time, or check --time-zone");
        }
        if (daemon.anyGiven()) {
            Flags.refuse(spec, "when a daemon is asked", "--prometheus.", "--detector.", "--sample.");
        }
        Settings settings = options.load();
        Endpoint prometheus = daemon.anyGiven() ? null : settings.prometheus();
        (prometheus == null ? fromJournal(time, zone) : fromPrometheus(prometheus, settings, time, zone))
                .forEach(line -> spec.commandLine().getOut().println(Text.printable(line)));
    }

    /** Where Prometheus fails or knows nothing, the daemon on this machine may. */
    private List<String> fromPrometheus(Endpoint prometheus, Settings settings, Instant time, ZoneId zone) {
        QueryException failure = null;
        try {
            Optional<List<String>> lines = FromPrometheus.explain(prometheus, settings, vm, time, zone);
            if (lines.isPresent()) {
                return lines.get();
            }
        } catch (QueryException failed) {
            failure = failed;
        }
        String why = failure == null
                ? "Prometheus has no reading of a VM called " + vm + " at or before that time"
                : String.valueOf(failure.getMessage());
        try {
            List<String> lines = fromJournal(time, zone);
            spec.commandLine().getErr().println("virtdrift: " + Text.printable(why));
            return lines;
        } catch (UnavailableException noDaemon) {
            if (failure != null) {
                throw new UnavailableException(why, noDaemon);
            }
            return List.of("Nothing is known: " + why + ".");
        }
    }

    private List<String> fromJournal(Instant time, ZoneId zone) {
        return FromJournal.explain(daemon.client(options), vm, time, zone);
    }
}
