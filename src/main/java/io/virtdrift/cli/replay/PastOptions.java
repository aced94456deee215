package io.virtdrift.cli.replay;

import io.virtdrift.backtest.PrometheusReplay;
import io.virtdrift.backtest.Replay;
import io.virtdrift.backtest.Timeframe;
import io.virtdrift.cli.terminal.When;
import io.virtdrift.client.Endpoint;
import io.virtdrift.settings.Settings;
import io.virtdrift.support.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin with the flags that choose a past in Prometheus. */
public final class PastOptions {
    private static final int MOST_DAYS = 1000;

    @Option(
            names = "--domain",
            paramLabel = "NAME",
            description = "Read this VM from --prometheus.url, in place of a file. Nova's name or the UUID works too.")
    private List<String> domains = new ArrayList<>();

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description = "How long ago to start, or a time such as 2026-03-01T10:00Z. Default: 7d")
    private @Nullable String since;

    @Option(
            names = "--until",
            paramLabel = "WHEN",
            description = "Where to stop, written in the same way. Default: now")
    private @Nullable String until;

    @Option(
            names = "--instance",
            paramLabel = "HOST:PORT",
            description = "The scrape target, if VMs on several hosts share the name.")
    private @Nullable String instance;

    public boolean anyGiven() {
        return !domains.isEmpty() || since != null || until != null || instance != null;
    }

    public Replay open(Settings settings, ZoneId zone) {
        if (domains.size() > 1) {
            throw new BadInputException(
                    "--domain is given " + domains.size() + " times; replay one VM, or every one with --all");
        }
        if (domains.isEmpty() || domains.get(0).isEmpty()) {
            throw new BadInputException(
                    "there is nothing to replay; name a CSV file (- for standard input), or give --prometheus.url and --domain or --all");
        }
        return new PrometheusReplay(
                prometheus(settings, "--domain"),
                new PrometheusReplay.Request(domains.get(0), instance, timeframe(settings, zone), settings.rules()));
    }

    public static Endpoint prometheus(Settings settings, String flag) {
        if (settings.prometheus() == null) {
            throw new BadInputException(
                    flag + " reads from Prometheus; add --prometheus.url, such as http://127.0.0.1:9090");
        }
        return settings.prometheus();
    }

    public Timeframe timeframe(Settings settings, ZoneId zone) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Instant end = until == null ? now : When.parse("--until", until, now, zone);
        Instant start = since == null ? end.minus(Duration.ofDays(7)) : When.parse("--since", since, now, zone);
        if (!start.isBefore(end)) {
            throw new BadInputException("--since (" + start + ") is not before --until (" + end + "); start earlier");
        }
        if (Duration.between(start, end).toDays() > MOST_DAYS) {
            throw new BadInputException("--since asks for more than the limit of " + MOST_DAYS + " days; start later");
        }
        return new Timeframe(start, end, settings.history(), settings.sampleInterval());
    }
}
