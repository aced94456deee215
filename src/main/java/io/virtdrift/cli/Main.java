package io.virtdrift.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.settings.Spelling;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import io.virtdrift.support.Version;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line: picks the command, and turns each expected failure into one line and an exit code. */
public final class Main {
    private static final Set<String> OWN_FLAGS = Set.of("-h", "--help", "-V", "--version");
    private static final int HELP_WIDTH = 110;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                arguments));
    }

    /** Returns the exit code: 0 for success, 1 for failure, 2 for bad usage, settings or input. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        if (words.isEmpty() || (words.get(0).startsWith("-") && !OWN_FLAGS.contains(words.get(0)))) {
            words.add(0, Subcommand.RUN.word());
        } else if (words.get(0).equals("help")) {
            words.remove(0);
            words.add("--help");
        }
        Subcommand called = Subcommand.named(words.get(0)).orElse(null);
        int code = commandLine(command -> command == called)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(38)
                .setParameterExceptionHandler(
                        (failure, given) -> fail(err, usageMessage(failure), CommandLine.ExitCode.USAGE))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof BadInputException) {
                        return fail(err, String.valueOf(failure.getMessage()), CommandLine.ExitCode.USAGE);
                    }
                    if (failure instanceof UnavailableException) {
                        return fail(err, String.valueOf(failure.getMessage()), CommandLine.ExitCode.SOFTWARE);
                    }
                    throw failure;
                })
                .execute(words.toArray(String[]::new));
        out.flush();
        return code;
    }

    /** Every command with its options, for shell completion. */
    public static CommandLine allCommands() {
        return commandLine(command -> true);
    }

    private static CommandLine commandLine(Predicate<Subcommand> loaded) {
        CommandSpec root = withHelp(CommandSpec.create().name("virtdrift"));
        root.usageMessage()
                .description("A libvirt exporter for Prometheus that says which VM is wrong, and why.")
                .footer("%nRun `virtdrift COMMAND --help` for a command's options.");
        for (Subcommand command : Subcommand.values()) {
            CommandSpec spec = loaded.test(command)
                    ? withHelp(CommandSpec.forAnnotatedObject(command.create()))
                    : CommandSpec.create();
            spec.usageMessage()
                    .header(command.summary())
                    .abbreviateSynopsis(true)
                    .sortOptions(false);
            root.addSubcommand(command.word(), spec.name(command.word()));
        }
        return new CommandLine(root);
    }

    private static CommandSpec withHelp(CommandSpec command) {
        return command.versionProvider(new Version())
                .addOption(CommandLine.Model.OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build())
                .addOption(CommandLine.Model.OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
    }

    private static String usageMessage(ParameterException failure) {
        String help = "see `" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help`";
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            if (word.startsWith("-")) {
                String flag = word.replaceFirst("(?s)=.*", "");
                return "unknown flag " + flag + "; "
                        + Spelling.nearestKey(flag.replaceFirst("^-+", ""))
                                .filter(key -> failure.getCommandLine()
                                                .getCommandSpec()
                                                .findOption(key)
                                        != null)
                                .map(key -> "did you mean --" + key + "?")
                                .orElse("remove it, or " + help);
            }
            return (failure.getCommandLine().getParent() == null ? "unknown command " : "unexpected argument ") + word
                    + "; " + help;
        }
        return failure.getMessage() + "; " + help;
    }

    private static int fail(PrintWriter err, String message, int code) {
        err.println("virtdrift: " + Text.printable(message));
        return code;
    }
}
