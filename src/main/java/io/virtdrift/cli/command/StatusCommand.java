package io.virtdrift.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.virtdrift.cli.status.StatusText;
import io.virtdrift.client.DaemonClient;
import io.virtdrift.client.Endpoint;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.Overview;
import io.virtdrift.serve.api.VmBrief;
import io.virtdrift.serve.security.WebFile;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.Text;
import io.virtdrift.support.tls.Pem;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
            "  virtdrift status --json --url=https://compute-7:9177 --username=ops --password-file=ops.password%n"
        })
public final class StatusCommand implements Runnable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "VM", description = "A VM's name or UUID, to show that VM in detail.")
    private @Nullable String vm;

    @Option(names = "--json", description = "Print the API's JSON.")
    private boolean json;

    @Option(names = "--top", paramLabel = "COUNT", description = "Show only this many VMs.")
    private int top = Integer.MAX_VALUE;

    @Option(names = "--url", paramLabel = "URL", description = "The daemon's address, such as http://compute-7:9177.")
    private @Nullable String url;

    @Option(names = "--username", paramLabel = "NAME", description = "The user for basic auth.")
    private @Nullable String username;

    @Option(names = "--password-file", paramLabel = "FILE", description = "Holds the password for basic auth.")
    private @Nullable Path passwordFile;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to trust in place of the system's.")
    private @Nullable Path caFile;

    @Option(names = "--cert-file", paramLabel = "FILE", description = "A PEM client certificate.")
    private @Nullable Path certFile;

    @Option(names = "--key-file", paramLabel = "FILE", description = "The client certificate's PEM key.")
    private @Nullable Path keyFile;

    @Mixin
    private final SettingsOptions options = new SettingsOptions("web.listen-address", "web.config.file");

    @Override
    public void run() {
        if (top < 1) {
            throw new BadInputException("--top is " + top + "; give 1 or more");
        }
        DaemonClient daemon = daemon();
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
            printJson(answer, out);
        } else if (vm == null) {
            StatusText.printRanking(Json.GSON.fromJson(answer, Overview.class), top, out);
        } else {
            StatusText.printVm(
                    Json.GSON.fromJson(answer, VmBrief.class),
                    Json.GSON.fromJson(answer, Detail.OfVm.class),
                    Json.GSON.fromJson(answer, Detail.class),
                    out);
        }
    }

    private void printJson(JsonObject answer, PrintWriter out) {
        if (vm == null) {
            List<JsonElement> vms = answer.getAsJsonArray("vms").asList();
            vms.subList(Math.min(top, vms.size()), vms.size()).clear();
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

    private DaemonClient daemon() {
        if ((username == null) != (passwordFile == null)) {
            throw new BadInputException("basic auth needs both --username and --password-file; give the other too");
        }
        if ((certFile == null) != (keyFile == null)) {
            throw new BadInputException(
                    "a client certificate needs both --cert-file and --key-file; give the other too");
        }
        if (url != null) {
            return new DaemonClient(endpoint(parsedUrl(url)), null);
        }
        Settings.Web web = options.load().web();
        Optional<Pem> certificate = Optional.ofNullable(web.configFile()).flatMap(WebFile::certificate);
        return new DaemonClient(
                endpoint(DaemonClient.localUrl(web.address(), certificate.isPresent())), certificate.orElse(null));
    }

    private Endpoint endpoint(URI address) {
        return new Endpoint(address, TIMEOUT, username, passwordFile, null, caFile, certFile, keyFile);
    }

    private static URI parsedUrl(String text) {
        // The text is not repeated, since it may hold a password.
        String remedy =
                "--url is no plain address; write one such as http://compute-7:9177, and give credentials with --username and --password-file";
        try {
            URI parsed = new URI(text);
            if (!text.matches("https?://[^@?#]+") || parsed.getHost() == null || parsed.getPort() > 0xffff) {
                throw new BadInputException(remedy);
            }
            return parsed;
        } catch (URISyntaxException invalid) {
            throw new BadInputException(remedy, invalid);
        }
    }
}
