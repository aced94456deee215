package io.virtdrift.sample;

import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.Unknown;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value per {@link Feature}, being filled in. Each starts as missing. */
final class FeatureValues {
    private final double[] values = new double[Feature.ALL.size()];

    FeatureValues() {
        Arrays.fill(values, Double.NaN);
    }

    double[] values() {
        return values;
    }

    void set(Feature feature, double value) {
        values[feature.index()] = Double.isFinite(value) ? value : Double.NaN;
    }

    private void add(Feature feature, double value) {
        double sum = values[feature.index()];
        if (Double.isFinite(value)) {
            set(feature, Double.isNaN(sum) ? value : sum + value);
        }
    }

    void setDisks(List<DiskCounters> before, List<DiskCounters> after, double seconds) {
        Increase.Devices<DiskCounters> disks = Increase.across(before, after, DiskCounters::name);
        double requests = disks.total(disk -> Unknown.sum(disk.readRequests(), disk.writeRequests()));
        set(Feature.DISK_READ_BYTES_PER_SECOND, disks.total(DiskCounters::readBytes) / seconds);
        set(Feature.DISK_WRITE_BYTES_PER_SECOND, disks.total(DiskCounters::writeBytes) / seconds);
        set(Feature.DISK_REQUESTS_PER_SECOND, requests / seconds);
        set(
                Feature.DISK_LATENCY_SECONDS,
                disks.total(disk -> Unknown.sum(disk.readNanos(), disk.writeNanos())) / 1e9 / requests);
    }

    /** Adds to the ports that are already counted, which may have been read at other times. */
    void addNetwork(@Nullable NetworkReading before, @Nullable NetworkReading after) {
        if (before == null || after == null) {
            return;
        }
        double seconds = after.at().secondsSince(before.at());
        Increase.Devices<Port> ports = Increase.across(before.ports(), after.ports(), Port::name);
        add(Feature.NETWORK_RECEIVE_BYTES_PER_SECOND, ports.total(Port::receiveBytes) / seconds);
        add(Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND, ports.total(Port::transmitBytes) / seconds);
        add(Feature.NETWORK_PACKETS_PER_SECOND, ports.total(Arrivals.BOTH_WAYS) / seconds);
        add(
                Feature.NETWORK_DROPS_PER_SECOND,
                ports.total(port -> Unknown.sum(port.receiveDrops(), port.transmitDrops())) / seconds);
    }
}
