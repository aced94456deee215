package io.virtdrift.cli.command;

import io.virtdrift.control.ControlClient;
import io.virtdrift.control.Order;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.nio.file.Files;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code accept} and {@code forget}. */
@Command(
        description = {
            "%nRun it on the VM's host, as root or as a member of the group virtdrift. It changes nothing in the VM.%n"
        })
public final class OrderCommand implements Runnable {
    private final Order.Action action;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "VM", description = "A VM's UUID, its domain name, or its name in Nova.")
    private String vm = "";

    @Mixin
    private final SettingsOptions options = new SettingsOptions("control.").alsoUsing("state.dir");

    public OrderCommand(Order.Action action) {
        this.action = action;
    }

    @Override
    public void run() {
        Settings settings = options.load();
        boolean onlyDemoRuns = Files.notExists(settings.controlSocket()) && Files.exists(settings.demoSocket());
        Order.Reply reply = ControlClient.send(
                onlyDemoRuns ? settings.demoSocket() : settings.controlSocket(), new Order(action, vm));
        if (!reply.done()) {
            throw new BadInputException(reply.text());
        }
        spec.commandLine().getOut().println(Text.printable(reply.text()));
    }
}
