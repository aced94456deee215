package io.virtdrift.app;

import io.virtdrift.model.UnavailableException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The commands. Only the one that is called is loaded, which keeps start-up short. */
enum Subcommand {
    RUN("Watch this host's VMs and serve their metrics (the default)."),
    DEMO("Run the daemon on simulated VMs, with no libvirt."),
    STATUS("Show a running daemon's VMs, the worst first."),
    DOCTOR("Check this host, and print the fix for each fault."),
    CHECK_CONFIG("Check a settings file."),
    REPLAY("Score a CSV file, or a VM's past in Prometheus, with the daemon's detector."),
    BURSTS("Find the bursts in a trace of counts."),
    HINT("Print how many candidate hosts the network advises."),
    PICK("Print the host for the next VM."),
    SIMULATE("Compare allocation policies on a trace."),
    TRAIN("Train the allocation networks and write their weights."),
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
        String simple = Arrays.stream(word().split("-"))
                .map(part -> Character.toUpperCase(part.charAt(0)) + part.substring(1))
                .collect(Collectors.joining());
        try {
            var constructor = Class.forName("io.virtdrift.app.command." + simple + "Command")
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException missing) {
            throw new UnavailableException(word() + " is not built", missing);
        }
    }
}
