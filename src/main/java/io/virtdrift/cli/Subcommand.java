package io.virtdrift.cli;

import io.virtdrift.cli.command.AgentCheckCommand;
import io.virtdrift.cli.command.BurstsCommand;
import io.virtdrift.cli.command.CheckConfigCommand;
import io.virtdrift.cli.command.CompletionCommand;
import io.virtdrift.cli.command.DemoCommand;
import io.virtdrift.cli.command.DoctorCommand;
import io.virtdrift.cli.command.ExplainCommand;
import io.virtdrift.cli.command.HintCommand;
import io.virtdrift.cli.command.OrderCommand;
import io.virtdrift.cli.command.PickCommand;
import io.virtdrift.cli.command.RebalanceCommand;
import io.virtdrift.cli.command.ReplayCommand;
import io.virtdrift.cli.command.RunCommand;
import io.virtdrift.cli.command.SimulateCommand;
import io.virtdrift.cli.command.StatusCommand;
import io.virtdrift.cli.command.TrainCommand;
import io.virtdrift.control.Order;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The commands. Only the one that is called is loaded, which keeps start-up short. */
enum Subcommand {
    RUN("Watch this host's VMs and serve their metrics (the default)."),
    DEMO("Run the daemon on simulated VMs, with no libvirt."),
    STATUS("Show a running daemon's VMs, or the whole fleet's, the worst first."),
    ACCEPT("End a VM's episode, crash or hang, and take what it does now as normal."),
    FORGET("Start a VM's model afresh."),
    DOCTOR("Check this host, and print the fix for each fault."),
    CHECK_CONFIG("Check a settings file."),
    REPLAY("Score a CSV file, or VMs' pasts in Prometheus, with the daemon's detector."),
    EXPLAIN("Say what was unusual about a VM at a given time."),
    BURSTS("Find the bursts in a trace of counts."),
    HINT("Print how many candidate hosts the network advises."),
    PICK("Print the host for the next VM."),
    REBALANCE("Say which VMs to move where, or how to empty a host."),
    AGENT_CHECK("Give HAProxy the weight of any VM of the fleet."),
    SIMULATE("Compare ways of placing and moving VMs, or of balancing requests."),
    TRAIN("Train the network that gives K, and write its weights."),
    COMPLETION("Print a completion script for bash or zsh.");

    private final String summary;

    Subcommand(String summary) {
        this.summary = summary;
    }

    static Optional<Subcommand> named(String word) {
        return Arrays.stream(values())
                .filter(command -> command.word().equals(word))
                .findFirst();
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String summary() {
        return summary;
    }

    Object create() {
        return switch (this) {
            case RUN -> new RunCommand();
            case DEMO -> new DemoCommand();
            case STATUS -> new StatusCommand();
            case ACCEPT -> new OrderCommand(Order.Action.ACCEPT);
            case FORGET -> new OrderCommand(Order.Action.FORGET);
            case DOCTOR -> new DoctorCommand();
            case CHECK_CONFIG -> new CheckConfigCommand();
            case REPLAY -> new ReplayCommand();
            case EXPLAIN -> new ExplainCommand();
            case BURSTS -> new BurstsCommand();
            case HINT -> new HintCommand();
            case PICK -> new PickCommand();
            case REBALANCE -> new RebalanceCommand();
            case AGENT_CHECK -> new AgentCheckCommand();
            case SIMULATE -> new SimulateCommand();
            case TRAIN -> new TrainCommand();
            case COMPLETION -> new CompletionCommand();
        };
    }
}
