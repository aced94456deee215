package io.virtdrift.source.history;

import io.virtdrift.client.Series;
import io.virtdrift.reading.VmInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one scrape of one exporter said of one VM. */
final class DomainScrape {
    /** {@code device} is a disk, a port or a vCPU, and is empty for a figure of the whole VM. */
    record Key(ExporterMetric metric, String device) {}

    record Target(String job, String instance) {}

    private final Target target;
    private final long epochMillis;
    private final Map<Key, Double> values = new LinkedHashMap<>();
    private String uuid = "";

    DomainScrape(Target target, long epochMillis) {
        this.target = target;
        this.epochMillis = epochMillis;
    }

    /** Regroups series by scrape, oldest first. All series of one scrape have the same time. */
    static List<DomainScrape> regroup(List<Series> all, long afterEpochMillis) {
        Map<Target, Map<Long, DomainScrape>> byTarget = new LinkedHashMap<>();
        for (Series series : all) {
            ExporterMetric metric = ExporterMetric.BY_NAME.get(series.label("__name__"));
            if (metric == null) {
                continue;
            }
            Target target = new Target(series.label("job"), series.label("instance"));
            Key key = new Key(metric, series.label("target_device") + series.label("vcpu"));
            Map<Long, DomainScrape> byTime = byTarget.computeIfAbsent(target, first -> new HashMap<>());
            for (int point = 0; point < series.size(); point++) {
                DomainScrape scrape = byTime.computeIfAbsent(
                        Math.round(series.epochSeconds(point) * 1e3), at -> new DomainScrape(target, at));
                scrape.values.put(key, series.value(point));
                if (metric == ExporterMetric.IDENTITY) {
                    scrape.uuid = series.label("instance_id");
                }
            }
        }
        return byTarget.values().stream()
                .flatMap(byTime -> byTime.values().stream())
                .filter(scrape -> scrape.epochMillis > afterEpochMillis)
                .sorted(Comparator.comparingLong(DomainScrape::epochMillis))
                .toList();
    }

    Target target() {
        return target;
    }

    long epochMillis() {
        return epochMillis;
    }

    /** Empty if the exporter gives none. */
    String uuid() {
        return uuid;
    }

    /** Older exporters give no state. */
    int state() {
        double state = value(ExporterMetric.STATE, "");
        return Double.isNaN(state) ? VmInfo.RUNNING : (int) state;
    }

    /** NaN if absent. */
    double value(ExporterMetric metric, String device) {
        return values.getOrDefault(new Key(metric, device), Double.NaN);
    }

    List<String> devicesWith(ExporterMetric metric) {
        return values.keySet().stream()
                .filter(key -> key.metric() == metric)
                .map(Key::device)
                .toList();
    }

    /**
     * The usual exporter gives 0 for what it could not read from a busy VM, and the next true value would look like a
     * spike. So a zero is dropped if that counter has moved before, or if all of its device's counters are zero.
     *
     * @param moved the counters that have been above zero since the VM started; it is brought up to date
     */
    void dropFalseZeros(Set<Key> moved) {
        Set<String> liveDevices = new HashSet<>();
        values.forEach((key, value) -> {
            if (key.metric().isCounter() && value > 0) {
                moved.add(key);
                liveDevices.add(key.device());
            }
        });
        values.entrySet()
                .removeIf(entry -> entry.getValue() == 0
                        && entry.getKey().metric().isCounter()
                        && (moved.contains(entry.getKey())
                                || !liveDevices.contains(entry.getKey().device())));
    }
}
