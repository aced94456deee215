package io.virtdrift.source.history;

import io.virtdrift.client.Series;
import io.virtdrift.reading.VmInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/** What one scrape of one exporter said of one VM. The scrapes of a page share their columns, since a fortnight has 20,000. */
final class DomainScrape {
    /** Joins a device and the kind of its limit. */
    static final String LIMIT_SEPARATOR = " ";

    /** {@code device} is a disk, a port, a limit or a vCPU, and is empty for a figure of the whole VM. */
    record Key(ExporterMetric metric, String device) {}

    private static final class Columns {
        final List<Key> keys = new ArrayList<>();
        final Map<ExporterMetric, Map<String, Integer>> places = new EnumMap<>(ExporterMetric.class);

        int placeOf(Series series) {
            Key key = new Key(
                    metricOf(series),
                    series.label("target_device")
                            + series.label("vcpu")
                            + (series.label("limit").isEmpty() ? "" : LIMIT_SEPARATOR + series.label("limit")));
            return places.computeIfAbsent(key.metric(), first -> new LinkedHashMap<>())
                    .computeIfAbsent(key.device(), first -> {
                        keys.add(key);
                        return keys.size() - 1;
                    });
        }
    }

    private final Target target;
    private final long epochMillis;
    private final Columns columns;
    private final double[] values;
    private String uuid = "";

    private DomainScrape(Target target, long epochMillis, Columns columns) {
        this.target = target;
        this.epochMillis = epochMillis;
        this.columns = columns;
        values = new double[columns.keys.size()];
        Arrays.fill(values, Double.NaN);
    }

    /**
     * One target's series, by scrape.
     *
     * @param clock has a point wherever the others have; {@code scrapedAt} gives the scrape's time in seconds from its place
     */
    static Collection<DomainScrape> regroup(List<Series> all, Series clock, IntToDoubleFunction scrapedAt) {
        Target target = Target.of(clock);
        List<Series> own = all.stream()
                .filter(series -> target.owns(series) && ExporterMetric.BY_NAME.containsKey(series.label("__name__")))
                .toList();
        Columns columns = new Columns();
        own.forEach(columns::placeOf);
        DomainScrape[] byPoint = new DomainScrape[clock.size()];
        Map<Long, DomainScrape> byTime = new HashMap<>();
        for (Series series : own) {
            int place = columns.placeOf(series);
            int tick = 0;
            for (int point = 0; point < series.size(); point++) {
                while (tick < byPoint.length - 1 && clock.epochSeconds(tick) < series.epochSeconds(point)) {
                    tick++;
                }
                if (tick < byPoint.length && clock.epochSeconds(tick) == series.epochSeconds(point)) {
                    if (byPoint[tick] == null) {
                        byPoint[tick] = byTime.computeIfAbsent(
                                Math.round(scrapedAt.applyAsDouble(tick) * 1e3),
                                at -> new DomainScrape(target, at, columns));
                    }
                    byPoint[tick].put(place, series, series.value(point));
                }
            }
        }
        return byTime.values();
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
        Integer place = columns.places.getOrDefault(metric, Map.of()).get(device);
        return place == null ? Double.NaN : values[place];
    }

    List<String> devicesWith(ExporterMetric metric) {
        List<String> devices = new ArrayList<>(2);
        columns.places.getOrDefault(metric, Map.of()).forEach((device, place) -> {
            if (!Double.isNaN(values[place])) {
                devices.add(device);
            }
        });
        return devices;
    }

    /**
     * The usual exporter gives 0 for what it could not read from a busy VM, and the next true value would look like a
     * spike. So a zero is dropped if that counter has moved before, or if all of its device's counters are zero.
     *
     * @param moved the counters that have been above zero since the VM started; it is brought up to date
     */
    void dropFalseZeros(Set<Key> moved) {
        Set<String> liveDevices = new HashSet<>();
        for (int place = 0; place < values.length; place++) {
            Key key = columns.keys.get(place);
            if (key.metric().isCounter() && values[place] > 0) {
                moved.add(key);
                liveDevices.add(key.device());
            }
        }
        for (int place = 0; place < values.length; place++) {
            Key key = columns.keys.get(place);
            if (values[place] == 0
                    && key.metric().isCounter()
                    && (moved.contains(key) || !liveDevices.contains(key.device()))) {
                values[place] = Double.NaN;
            }
        }
    }

    /** A coarse step can hold two states, and no sample may span the one in which the VM did not run. */
    private void put(int place, Series series, double value) {
        ExporterMetric metric = columns.keys.get(place).metric();
        if (metric != ExporterMetric.STATE || state() == VmInfo.RUNNING) {
            values[place] = value;
        }
        if (metric == ExporterMetric.IDENTITY) {
            uuid = series.label("instance_id");
        }
    }

    private static ExporterMetric metricOf(Series series) {
        return Objects.requireNonNull(ExporterMetric.BY_NAME.get(series.label("__name__")));
    }
}
