package io.virtdrift.cli.replay;

import io.virtdrift.backtest.PrometheusReplay;
import io.virtdrift.backtest.Replay;
import io.virtdrift.settings.Settings;
import io.virtdrift.source.csv.Times;
import io.virtdrift.source.history.VmHistory;
import io.virtdrift.support.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin with the flags that choose a VM's past in Prometheus. */
public final class PastOptions {
    private static final Pattern AGO = Pattern.compile("(\\d{1,7}) ?([smhdw])");
    private static final Map<String, Integer> UNIT_SECONDS =
            Map.of("s", 1, "m", 60, "h", 3600, "d", 86_400, "w", 604_800);
    private static final int MOST_DAYS = 1000;

    @Option(
            names = "--domain",
            paramLabel = "NAME",
            description = "Read this VM from --prometheus.url, in place of a file. Nova's name or the UUID works too.")
    private @Nullable String domain;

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
        return domain != null || since != null || until != null || instance != null;
    }

    public Replay open(Settings settings, ZoneId zone) {
        if (domain == null || domain.isEmpty()) {
            throw new BadInputException(
                    "there is nothing to replay; name a CSV file (- for standard input), or give --prometheus.url and --domain");
        }
        if (settings.prometheus() == null) {
            throw new BadInputException(
                    "--domain reads from Prometheus; add --prometheus.url, such as http://127.0.0.1:9090");
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Instant end = until == null ? now : instant("--until", until, now, zone);
        Instant start = since == null ? end.minus(Duration.ofDays(7)) : instant("--since", since, now, zone);
        if (!start.isBefore(end)) {
            throw new BadInputException("--since (" + start + ") is not before --until (" + end + "); start earlier");
        }
        if (Duration.between(start, end).toDays() > MOST_DAYS) {
            throw new BadInputException("--since asks for more than the limit of " + MOST_DAYS + " days; start later");
        }
        return new PrometheusReplay(
                settings.prometheus(), new VmHistory.Request(domain, instance, start, end), settings.sampleInterval());
    }

    private static Instant instant(String flag, String text, Instant now, ZoneId zone) {
        Matcher ago = AGO.matcher(text);
        if (ago.matches()) {
            return now.minusSeconds(
                    Long.parseLong(ago.group(1)) * Objects.requireNonNull(UNIT_SECONDS.get(ago.group(2))));
        }
        // A small number is a duration that lacks its unit, and not a time in 1970.
        return Times.instant(text, zone)
                .filter(time -> time.getEpochSecond() > 1e9)
                .orElseThrow(() -> new BadInputException(flag + " is \"" + text
                        + "\"; write how long ago, such as 90m, 12h or 7d, or a time such as 2026-03-01T10:00Z"));
    }
}
