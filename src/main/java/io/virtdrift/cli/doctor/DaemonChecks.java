package io.virtdrift.cli.doctor;

import io.virtdrift.client.DaemonClient;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.serve.WebServer;
import io.virtdrift.settings.Settings;
import io.virtdrift.source.live.host.HostName;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what the daemon needs besides libvirt. Nothing is created or changed. */
public final class DaemonChecks {
    /** Room for the models of some 300 VMs. */
    private static final long LEAST_FREE_BYTES = 16 << 20;

    private DaemonChecks() {}

    public static List<Finding> run(Settings settings) {
        List<Finding> findings =
                new ArrayList<>(List.of(stateFolder(settings.state().dir().toAbsolutePath()), port(settings.web())));
        Optional.ofNullable(settings.web().configFile())
                .map(DaemonChecks::webFile)
                .ifPresent(findings::add);
        Optional.ofNullable(settings.weightsFile()).map(DaemonChecks::weights).ifPresent(findings::add);
        findings.add(prometheus(settings.prometheus()));
        return findings;
    }

    private static Finding stateFolder(Path dir) {
        Path existing = Stream.iterate(dir, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(dir);
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            return Finding.fail(
                    "state folder",
                    existing + " is not a folder that this user may write to",
                    "give it to the daemon's user, or set state.dir to another folder");
        }
        if (existing.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
            return Finding.fail(
                    "state folder",
                    "the disk of " + dir + " has under 16 MiB free",
                    "free some space, or set state.dir to another disk");
        }
        return Finding.ok("state folder", dir + (existing.equals(dir) ? " is writable" : " can be created"));
    }

    private static Finding port(Settings.Web web) {
        InetSocketAddress address = web.address();
        String shown = address.getHostString() + ":" + address.getPort();
        try (ServerSocket probe = new ServerSocket(address.getPort(), 1, address.getAddress())) {
            return Finding.ok("port", shown + " is free; the daemon is not running");
        } catch (IOException refused) {
            if (isOurs(address)) {
                return Finding.ok("port", "the daemon answers on " + shown);
            }
            if (web.configFile() != null) {
                return Finding.warn(
                        "port",
                        "cannot listen on " + shown + ", which is right if the daemon does",
                        "confirm it with `virtdrift status`, which can pass TLS and a password");
            }
            return Finding.fail(
                    "port",
                    "cannot listen on " + shown + " (" + refused.getMessage()
                            + "), and the daemon does not answer there",
                    "stop the program that has it (`ss -ltnp` names it; the usual exporter has the same port), or change web.listen-address");
        }
    }

    private static boolean isOurs(InetSocketAddress address) {
        try {
            return new DaemonClient(Endpoint.plain(DaemonClient.localUrl(address, false), Duration.ofSeconds(2)), null)
                    .get("hints")
                    .filter(body -> body.contains("k_burst"))
                    .isPresent();
        } catch (UnavailableException other) {
            return false;
        }
    }

    private static Finding webFile(Path file) {
        try {
            WebServer.check(file);
            return Finding.ok("web file", file + " can be obeyed");
        } catch (BadInputException invalid) {
            return Finding.fail("web file", invalid, "correct it");
        }
    }

    private static Finding weights(Path file) {
        try {
            return WeightsFile.load(file).forRequests()
                    ? Finding.warn("weights", WeightsFile.OUTDATED, WeightsFile.RETRAIN)
                    : Finding.ok("weights", file + " was trained on placing VMs");
        } catch (BadInputException invalid) {
            return Finding.fail("weights", invalid, WeightsFile.RETRAIN);
        }
    }

    private static Finding prometheus(@Nullable Endpoint endpoint) {
        if (endpoint == null) {
            return Finding.ok(
                    "prometheus",
                    "prometheus.url is not set, so hints use fleet.nodes and fleet.available, and a VM that migrates here starts from nothing: it forgets its jobs, and a fault that it brings along is learned as normal");
        }
        try {
            PrometheusClient client = new PrometheusClient(endpoint);
            if (client.query("virtdrift_build_info{" + client.scope() + "hostname="
                            + PrometheusClient.quoted(HostName.read()) + "}")
                    .isEmpty()) {
                return Finding.warn(
                        "prometheus",
                        endpoint.url() + " does not scrape this host",
                        "add it to a scrape job as the shipped prometheus.yml does, and set web.listen-address to an address that Prometheus can reach");
            }
            if (client.query("fleet:virtdrift_nodes:count{" + client.scope() + "}")
                    .isEmpty()) {
                return Finding.warn(
                        "prometheus",
                        endpoint.url() + " has no fleet figures",
                        "add the shipped fleet.rules.yml to its rule_files");
            }
            return Finding.ok("prometheus", endpoint.url() + " scrapes this host and has the fleet's figures");
        } catch (QueryException | BadInputException failure) {
            return Finding.fail("prometheus", failure, "check prometheus.url and its credentials");
        }
    }
}
