package io.virtdrift.cli.command;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.serve.WebServer;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = {
            "Reads the settings and the files that they name, as the daemon would, and starts nothing.",
            "",
            "  virtdrift check-config conf/virtdrift.conf",
            ""
        })
public final class CheckConfigCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final SettingsOptions options = new SettingsOptions().alsoUsing("");

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The same as --config.")
    private @Nullable Path file;

    @Override
    public void run() {
        Path checked = Optional.ofNullable(file)
                .or(options::file)
                .orElseThrow(() -> new BadInputException("there is no " + SettingsOptions.INSTALLED_FILE
                        + "; name the file to check, as in `virtdrift check-config FILE`"));
        Settings settings = options.load(Optional.of(checked));
        Optional.ofNullable(settings.web().configFile()).ifPresent(WebServer::check);
        Optional.ofNullable(settings.prometheus()).ifPresent(PrometheusClient::new);
        WeightsFile.load(settings.weightsFile());
        spec.commandLine().getOut().println(Text.printable(checked + " is valid"));
    }
}
