package io.virtdrift.backtest;

import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Feature;
import io.virtdrift.source.history.PastVm;
import io.virtdrift.source.history.Span;
import io.virtdrift.source.history.VmHistory;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.util.List;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** One VM's readings in Prometheus, through the very engine that the daemon runs. What came before is learned, and not told. */
public final class PrometheusReplay implements Replay {
    /**
     * What to read.
     *
     * @param vm libvirt's name for it, or else Nova's name or its UUID
     * @param instance the only scrape target to read from, or null for any
     */
    public record Request(String vm, @Nullable String instance, Timeframe timeframe, List<VmRule> rules) {}

    private final Endpoint prometheus;
    private final Request request;

    public PrometheusReplay(Endpoint prometheus, Request request) {
        this.prometheus = prometheus;
        this.request = request;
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
        Timeframe timeframe = request.timeframe();
        TimeframeListener told = new TimeframeListener(timeframe, listener);
        try {
            PrometheusClient client = new PrometheusClient(prometheus);
            Span span = timeframe.inFull();
            PastVm vm = PastVm.called(client, request.vm(), request.instance(), false, timeframe.itself());
            // A VM that was asked for by its UUID may have lived on other hosts during the lead-in.
            vm = vm.byUuid() && request.instance() == null
                    ? PastVm.of(client, vm.definition(), span).orElse(vm)
                    : vm;
            VmHistory history = new VmHistory(client, vm, span);
            HistoryRun run = new HistoryRun(
                    history, span, policy, VmRule.of(vm.definition(), request.rules()), Memory.NONE, told);
            while (goOn.test(history.doneRatio()) && run.next() != null) {
                // The listener hears of each sample.
            }
            run.finish().ifPresent(told::episodeUnfinished);
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
        if (!told.heardAny()) {
            throw new BadInputException("Prometheus has no libvirt_domain_* series of a running VM \"" + request.vm()
                    + "\" from " + timeframe.since() + " to " + timeframe.until()
                    + "; check --domain against the domain label of libvirt_domain_info_state, or widen --since");
        }
    }
}
