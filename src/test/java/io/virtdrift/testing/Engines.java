package io.virtdrift.testing;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.detect.Method;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.state.WeightsFile;
import java.time.Duration;

/** Engines on the default settings. */
public final class Engines {
    public static final Policy DEFAULTS = new Policy(Method.VIRTDRIFT, Duration.ofMinutes(15), Duration.ofDays(30));
    public static final AgentStatus AGENT =
            new AgentStatus("", "host", false, new Moment(0, 0), 15, 900, AgentStatus.State.SOUND, false, 0, false);

    private Engines() {}

    public static Engine with(Memory memory, Machine.Listener listener) {
        return new Engine(DEFAULTS, new HintAdvisor(WeightsFile.load(null), 24, 20), memory, listener);
    }
}
