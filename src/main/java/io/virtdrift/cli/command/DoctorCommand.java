package io.virtdrift.cli.command;

import io.virtdrift.cli.doctor.DaemonChecks;
import io.virtdrift.cli.doctor.Finding;
import io.virtdrift.cli.doctor.LibvirtChecks;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.Text;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description = {
            "Checks libvirt's library and socket, guest memory polling, schedstats, the state folder, the port and Prometheus. It changes nothing, and exits with 1 if a check fails. Run it as the daemon's user:",
            "",
            "  sudo -u virtdrift virtdrift doctor --state.dir=/var/lib/virtdrift",
            ""
        })
public final class DoctorCommand implements Callable<Integer> {
    private static final String INDENT = " ".repeat(20);

    @Spec
    private CommandSpec spec;

    @Mixin
    private final SettingsOptions options =
            new SettingsOptions("libvirt.uri", "web.listen", "web.config", "state.dir", "prometheus.url").alsoUsing("");

    @Override
    public Integer call() {
        Settings settings = options.load();
        List<Finding> findings = Stream.concat(
                        LibvirtChecks.run(settings.libvirt()).stream(), DaemonChecks.run(settings).stream())
                .toList();
        PrintWriter out = spec.commandLine().getOut();
        for (Finding finding : findings) {
            out.printf("%-5s %-13s %s%n", finding.level(), finding.check(), Text.printable(finding.detail()));
            if (!finding.fix().isEmpty()) {
                ("Fix: " + finding.fix()).lines().forEach(line -> out.println(INDENT + Text.printable(line)));
            }
        }
        return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAIL) ? 1 : 0;
    }
}
