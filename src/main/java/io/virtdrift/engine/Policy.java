package io.virtdrift.engine;

import io.virtdrift.detect.Method;
import java.time.Duration;

/**
 * How machines are judged.
 *
 * @param retention how long an episode is kept after its end
 */
public record Policy(Method method, Duration warmUp, Duration retention) {}
