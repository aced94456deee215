package io.virtdrift.backtest;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Report;
import io.virtdrift.sample.Feature;
import io.virtdrift.source.history.VmHistory;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.function.DoublePredicate;

/** One VM's readings in Prometheus, through the very engine that the daemon runs. */
public final class PrometheusReplay implements Replay {
    private final Endpoint prometheus;
    private final VmHistory.Request request;
    private final Duration sampleInterval;

    public PrometheusReplay(Endpoint prometheus, VmHistory.Request request, Duration sampleInterval) {
        this.prometheus = prometheus;
        this.request = request;
        this.sampleInterval = sampleInterval;
    }

    @Override
    public String name() {
        return request.vm();
    }

    @Override
    public List<String> metrics() {
        return Feature.METRICS;
    }

    @Override
    public void run(Policy policy, Machine.Listener listener, DoublePredicate goOn) {
        Engine engine = new Engine(policy, new HintAdvisor(WeightsFile.load(null), 1, 1), Memory.NONE, listener);
        AgentStatus nobody = new AgentStatus(
                "",
                "",
                false,
                new Moment(0, 0),
                sampleInterval.toSeconds(),
                policy.warmUp().toSeconds(),
                AgentStatus.State.SOUND,
                false,
                0);
        Report last = null;
        boolean sampled = false;
        try {
            VmHistory history = new VmHistory(new PrometheusClient(prometheus), request, sampleInterval);
            for (Readings readings = history.next();
                    readings != null && goOn.test(history.doneRatio());
                    readings = history.next()) {
                last = engine.step(readings, nobody);
                sampled |= last.vms().get(0).findings().history().size() > 0;
            }
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
        if (last == null || !sampled) {
            throw new BadInputException("Prometheus has no libvirt_domain_* series of a running VM \"" + request.vm()
                    + "\" from " + request.start() + " to " + request.end()
                    + "; check --domain against the domain label of libvirt_domain_info_state, or widen --since");
        }
        last.episodes().stream().filter(Episode::isOngoing).forEach(listener::episodeUnfinished);
    }
}
