package io.virtdrift.cli.terminal;

import io.virtdrift.support.BadInputException;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Refuses flags that would otherwise be ignored. */
public final class Flags {
    private Flags() {}

    /** {@code starts} are the beginnings of the flags that have no effect {@code when}, such as "with --all". */
    public static void refuse(CommandSpec command, String when, String... starts) {
        for (OptionSpec given : command.commandLine().getParseResult().matchedOptions()) {
            if (Stream.of(starts).anyMatch(given.longestName()::startsWith)) {
                throw new BadInputException(given.longestName() + " has no effect " + when + "; remove it");
            }
        }
    }
}
