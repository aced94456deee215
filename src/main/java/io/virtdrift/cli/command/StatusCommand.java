package io.virtdrift.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.virtdrift.cli.status.FleetQuery;
import io.virtdrift.cli.status.FleetStatus;
import io.virtdrift.cli.status.StatusText;
import io.virtdrift.client.DaemonClient;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.Overview;
import io.virtdrift.serve.api.VmBrief;
import io.virtdrift.serve.security.WebFile;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import io.virtdrift.support.tls.Pem;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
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
    private final SettingsOptions options =
            new SettingsOptions("web.listen-address", "web.config.file", "prometheus.url");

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
        if (Stream.of(vm, url, username, passwordFile, caFile, certFile, keyFile)
                .anyMatch(Objects::nonNull)) {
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
