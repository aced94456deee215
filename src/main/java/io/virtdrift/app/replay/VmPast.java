package io.virtdrift.app.replay;

import io.virtdrift.collect.Recording;
import io.virtdrift.collect.prometheus.PrometheusClient;
import io.virtdrift.collect.prometheus.QueryException;
import io.virtdrift.collect.prometheus.VmHistory;
import io.virtdrift.features.Features;
import io.virtdrift.model.BadInputException;
import io.virtdrift.model.Endpoint;
import io.virtdrift.model.Feature;
import io.virtdrift.model.Moment;
import io.virtdrift.model.UnavailableException;
import io.virtdrift.model.VmInfo;
import io.virtdrift.model.VmReading;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes samples of a VM's readings in Prometheus, with the daemon's features and by its rules. */
public final class VmPast implements Recording {
    /** Scrapes jitter, and one that comes a little early must still make a sample. */
    private static final double LEAST_INTERVAL_RATIO = 0.8;

    private final VmHistory.Request request;
    private final VmHistory history;
    private final double leastStepSeconds;
    private @Nullable VmReading baseline;
    private @Nullable VmInfo settledSize;
    private boolean restartedOrResized;
    private double epochSeconds = Double.NaN;
    private double[] values = {};

    public VmPast(Endpoint prometheus, VmHistory.Request request, Duration sampleInterval) {
        this.request = request;
        leastStepSeconds = LEAST_INTERVAL_RATIO * sampleInterval.toMillis() / 1e3;
        try {
            history = new VmHistory(new PrometheusClient(prometheus), request);
        } catch (QueryException failure) {
            throw unavailable(failure);
        }
    }

    @Override
    public boolean next() {
        restartedOrResized = false;
        try {
            for (VmHistory.Entry entry = history.next(); entry != null; entry = history.next()) {
                if (makesSample(entry)) {
                    return true;
                }
            }
        } catch (QueryException failure) {
            throw unavailable(failure);
        }
        if (Double.isNaN(epochSeconds)) {
            throw new BadInputException("Prometheus has no libvirt_domain_* series of a running VM \"" + request.vm()
                    + "\" from " + request.start() + " to " + request.end()
                    + "; check --domain against the domain label of libvirt_domain_info_state, or widen --since");
        }
        return false;
    }

    private boolean makesSample(VmHistory.Entry entry) {
        VmReading reading = entry.reading();
        if (reading.obstacle().isPresent()) {
            baseline = null;
            return false;
        }
        if (settledSize == null || reading.info().restartedOrResizedSince(settledSize)) {
            restartedOrResized = settledSize != null;
            settledSize = reading.info();
            baseline = null;
        }
        if (baseline == null || entry.moved()) {
            baseline = reading;
            return false;
        }
        if (readAt(reading).secondsSince(readAt(baseline)) < leastStepSeconds) {
            return false;
        }
        values = Features.between(baseline, reading);
        epochSeconds = readAt(reading).epochSeconds();
        baseline = reading;
        return true;
    }

    private static Moment readAt(VmReading reading) {
        return Objects.requireNonNull(reading.qemu()).at();
    }

    private static UnavailableException unavailable(QueryException failure) {
        return new UnavailableException(String.valueOf(failure.getMessage()), failure);
    }

    @Override
    public String name() {
        return request.vm();
    }

    @Override
    public List<String> columns() {
        return Feature.METRICS;
    }

    @Override
    public double epochSeconds() {
        return epochSeconds;
    }

    @Override
    public double[] values() {
        return values;
    }

    @Override
    public boolean restartedOrResized() {
        return restartedOrResized;
    }

    @Override
    public double doneRatio() {
        return history.doneRatio();
    }

    @Override
    public void close() {}
}
