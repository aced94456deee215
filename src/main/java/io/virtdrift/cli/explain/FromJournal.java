package io.virtdrift.cli.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import io.virtdrift.client.DaemonClient;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.sample.Feature;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.EpisodeList;
import io.virtdrift.serve.api.EpisodeView;
import io.virtdrift.serve.api.VmBrief;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explains a moment by the episodes that one host's daemon has kept. */
public final class FromJournal {
    private static final long NEAR_SECONDS = 3600;

    private FromJournal() {}

    public static List<String> explain(DaemonClient daemon, String vm, Instant at, ZoneId zone) {
        TicketClock clock = new TicketClock(at, zone);
        long seconds = at.getEpochSecond();
        String name = URLEncoder.encode(vm, UTF_8).replace("+", "%20");
        List<EpisodeView> near = episodes(
                daemon, "vm=" + name + "&since=" + (seconds - NEAR_SECONDS) + "&until=" + (seconds + NEAR_SECONDS));
        if (near.stream().map(EpisodeView::uuid).distinct().count() > 1) {
            throw new BadInputException("several VMs were called \"" + vm + "\" then; give a UUID, such as "
                    + near.get(0).uuid());
        }
        JsonObject present = daemon.get("vms/" + name)
                .map(body -> Json.GSON.fromJson(body, JsonObject.class))
                .orElse(null);
        List<String> lines = new ArrayList<>(List.of(vm + ", at " + clock.heading() + ", from its host's journal:"));
        List<String> lasting =
                present == null ? List.of() : lasting(Json.GSON.fromJson(present, VmBrief.class), seconds, clock);
        lines.addAll(lasting);
        if (lasting.isEmpty() && near.stream().noneMatch(episode -> covers(episode, seconds))) {
            lines.add(
                    wasWatched(present, seconds)
                            ? "Nothing was wrong with it then, as far as episodes show."
                            : "Nothing is known: this host has no record of watching it then. With prometheus.url, other hosts' records count too.");
        }
        for (EpisodeView episode : near.stream()
                .sorted(Comparator.comparingLong(EpisodeView::start))
                .toList()) {
            lines.add(clock.episode(
                    1000 * episode.start(), 1000 * episode.end(), episode.outcome(), episode.harm(), episode.text()));
            episode.suspects().stream()
                    .limit(1)
                    .forEach(suspect -> lines.add("Its CPU was most likely taken by "
                            + Identity.describe(suspect.name(), suspect.displayName()) + "."));
            if (covers(episode, seconds) && isOfSlowDisk(episode)) {
                long others = episodes(daemon, "since=" + seconds + "&until=" + seconds).stream()
                        .filter(other -> isOfSlowDisk(other)
                                && !other.uuid().equals(episode.uuid())
                                && !other.uuid().equals(Identity.HOST))
                        .count();
                lines.add("Other VMs of this host whose disks were slow then: " + others + ".");
            }
        }
        return lines;
    }

    private static List<EpisodeView> episodes(DaemonClient daemon, String query) {
        return Json.GSON
                .fromJson(daemon.get("episodes?" + query).orElseThrow(daemon::notADaemon), EpisodeList.class)
                .episodes();
    }

    /** Trouble that makes no episode, such as a crash, is known for as long as it lasts. */
    private static List<String> lasting(VmBrief vm, long seconds, TicketClock clock) {
        return vm.conditions().stream()
                .filter(condition -> condition.since() <= seconds
                        && (condition.severity().needsALook()
                                || condition.kind().equals(Condition.Kind.AT_LIMIT.label())))
                .map(condition -> "Since " + clock.of((long) (1e3 * condition.since())) + ", and still: "
                        + condition.title() + ", " + condition.text() + ".")
                .toList();
    }

    private static boolean wasWatched(@Nullable JsonObject present, long seconds) {
        Detail.OriginView origin = present == null
                ? null
                : Json.GSON.fromJson(present, Detail.OfVm.class).origin();
        return origin != null
                && Json.GSON.fromJson(present, Detail.class).time() - seconds
                        <= origin.watchedSeconds() - origin.historySeconds();
    }

    private static boolean covers(EpisodeView episode, long seconds) {
        return episode.start() <= seconds && (seconds <= episode.end() || episode.outcome() == Episode.Outcome.ONGOING);
    }

    private static boolean isOfSlowDisk(EpisodeView episode) {
        return episode.causes().get(0).metric().equals(Feature.DISK_LATENCY_SECONDS.metric());
    }
}
