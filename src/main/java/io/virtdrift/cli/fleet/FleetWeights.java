package io.virtdrift.cli.fleet;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.serve.haproxy.Weights;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The weights of all VMs of the fleet, wherever they run. One thread polls Prometheus, and another answers from what it last said. */
public final class FleetWeights implements Weights {
    public static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    /** Names change only when VMs come and go, and take far longer to read. */
    private static final double NAMES_LAST_SECONDS = 60;

    private static final double STALE_SECONDS = 60;
    private static final Logger LOG = LoggerFactory.getLogger(FleetWeights.class);

    private final PrometheusClient client;
    private final Supplier<Moment> clock;
    private @Nullable Names names;
    private Set<List<String>> lookedFor = Set.of();
    private boolean failing;
    private volatile @Nullable Snapshot latest;

    /** VMs are known by their UUIDs, and found by their machine and domain. */
    private record Names(Moment at, Map<String, Set<String>> uuidsByName, Map<List<String>, String> uuidByPlace) {}

    /** Only the weights that are below 1. */
    private record Snapshot(Moment at, Names names, Map<String, Double> weightByUuid) {}

    public FleetWeights(PrometheusClient client, Supplier<Moment> clock) {
        this.client = client;
        this.clock = clock;
    }

    @Override
    public @Nullable List<Double> of(String name) {
        Snapshot known = latest;
        return known == null || clock.get().secondsSince(known.at()) > STALE_SECONDS
                ? null
                : known.names().uuidsByName().getOrDefault(name, Set.of()).stream()
                        .map(uuid -> known.weightByUuid().getOrDefault(uuid, 1.0))
                        .toList();
    }

    public void poll() {
        try {
            latest = read();
            if (failing) {
                LOG.info("The weights come from Prometheus again.");
            }
            failing = false;
        } catch (QueryException failure) {
            if (!failing) {
                LOG.warn("Every VM gets 100% within a minute: {}.", failure.getMessage());
            }
            failing = true;
        }
    }

    private Snapshot read() throws QueryException {
        Moment now = clock.get();
        Map<List<String>, Double> lowered = new HashMap<>();
        for (Series vm : client.query(
                FleetSurvey.whileFresh("virtdrift_hint_weight_ratio{" + client.scope() + "} < 1", client.scope()))) {
            lowered.merge(placeOf(vm), vm.value(), Math::min);
        }
        Names known = names;
        Set<List<String>> strangers = new HashSet<>(lowered.keySet());
        strangers.removeAll(known == null ? Set.of() : known.uuidByPlace().keySet());
        if (known == null || now.secondsSince(known.at()) > NAMES_LAST_SECONDS || !lookedFor.containsAll(strangers)) {
            known = readNames(now);
            names = known;
            lookedFor = strangers;
        }
        Map<String, Double> weights = new HashMap<>();
        for (Map.Entry<List<String>, Double> vm : lowered.entrySet()) {
            weights.merge(known.uuidByPlace().getOrDefault(vm.getKey(), ""), vm.getValue(), Math::min);
        }
        return new Snapshot(now, known, weights);
    }

    /** Of the active VMs, since one that is shut off must not make a name ambiguous. */
    private Names readNames(Moment now) throws QueryException {
        Names read = new Names(now, new HashMap<>(), new HashMap<>());
        for (Series vm : client.query(
                "group by (instance, domain, instance_id, instance_name, project_name) (%s{%s} unless on (instance, domain) libvirt_domain_info_state{%2$s} == %s)"
                        .formatted(VmSurvey.IDENTITY, client.scope(), VmInfo.SHUT_OFF))) {
            String uuid = vm.label("instance_id");
            read.uuidByPlace().put(placeOf(vm), uuid);
            for (String name :
                    Weights.names(vm.label("domain"), uuid, vm.label("instance_name"), vm.label("project_name"))) {
                read.uuidsByName()
                        .merge(
                                name,
                                Set.of(uuid),
                                (some, more) -> some.size() > 1
                                        ? some
                                        : Set.copyOf(Stream.concat(some.stream(), more.stream())
                                                .toList()));
            }
        }
        return read;
    }

    private static List<String> placeOf(Series vm) {
        return List.of(Agent.machineOf(vm.label("instance")), vm.label("domain"));
    }
}
