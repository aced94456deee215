package io.virtdrift.serve.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.support.BadInputException;
import java.net.URLDecoder;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/episodes}: those that are kept, the newest first. */
public record EpisodeList(List<EpisodeView> episodes, List<OrderView> orders) {
    /** The latest time that an operator gave that order for a VM that is still on this host. */
    public record OrderView(String action, String name, UUID uuid, long time) {}

    private static final List<String> PARAMETERS = List.of("vm", "since", "until");

    /** Throws {@link BadInputException} for a query that cannot be obeyed. An empty value is none. */
    public static EpisodeList of(Report report, @Nullable String rawQuery) {
        Map<String, String> query = parse(rawQuery);
        double since = time(query, "since", Double.NEGATIVE_INFINITY);
        double until = time(query, "until", Double.POSITIVE_INFINITY);
        Predicate<UUID> meant = meant(report, query.getOrDefault("vm", ""));
        return new EpisodeList(
                report.episodes().stream()
                        .filter(episode -> meant.test(episode.machine().uuid())
                                && (episode.isOngoing() || episode.endEpochMillis() / 1e3 >= since)
                                && Math.floorDiv(episode.startEpochMillis(), 1000) <= until)
                        .map(EpisodeView::of)
                        .toList(),
                report.vms().stream()
                        .filter(vm -> meant.test(vm.uuid()))
                        .flatMap(vm -> Stream.of(
                                new OrderView(
                                        "accept",
                                        vm.name(),
                                        vm.uuid(),
                                        vm.marks().acceptedEpochMillis() / 1000),
                                new OrderView(
                                        "forget",
                                        vm.name(),
                                        vm.uuid(),
                                        vm.marks().forgottenEpochMillis() / 1000)))
                        .filter(order -> order.time() > 0 && order.time() >= since && order.time() <= until)
                        .sorted(Comparator.comparingLong(OrderView::time).reversed())
                        .toList());
    }

    /** VMs that had one name in turn all count. */
    private static Predicate<UUID> meant(Report report, String vm) {
        if (vm.isEmpty()) {
            return any -> true;
        }
        List<Identity> known = Stream.concat(
                        report.vms().stream().map(VmReport::identity),
                        report.episodes().stream().map(Episode::machine))
                .toList();
        Set<UUID> meant = Identity.called(vm, known, Function.identity()).stream()
                .map(Identity::uuid)
                .collect(Collectors.toSet());
        return meant::contains;
    }

    private static Map<String, String> parse(@Nullable String rawQuery) {
        Map<String, String> query = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(rawQuery, "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty() && !PARAMETERS.contains(parts[0])) {
                throw new BadInputException("Unknown parameter. Use vm, since and until.");
            }
            query.put(parts[0], parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
        }
        return query;
    }

    private static double time(Map<String, String> query, String name, double otherwise) {
        // An offset's plus sign that was not escaped arrives as a space.
        String text = query.getOrDefault(name, "").replace(' ', '+');
        try {
            if (text.isEmpty()) {
                return otherwise;
            }
            return text.matches("\\d{1,11}(\\.\\d+)?")
                    ? Double.parseDouble(text)
                    : OffsetDateTime.parse(text).toEpochSecond();
        } catch (DateTimeParseException other) {
            throw new BadInputException(
                    name + " is no time. Write seconds since 1970, or a time such as 2026-03-01T10:00:00Z.", other);
        }
    }
}
