package io.virtdrift.daemon;

import com.sun.jna.Function;
import io.virtdrift.rule.VmRule;
import io.virtdrift.settings.Settings;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the rules for VMs and {@code host.drained} again at each SIGHUP. Settings that are refused change nothing. */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);
    private static final int SIGHUP = 1;
    private static final long SIG_DFL = 0;

    private final Settings atStart;
    private final Supplier<Settings> source;
    private volatile Settings latest;
    private volatile boolean failed;

    Reloader(Settings atStart, Supplier<Settings> source) {
        this.atStart = atStart;
        this.source = source;
        latest = atStart;
    }

    /** The JDK keeps {@code sun.misc.Signal} because it has no other way to catch one, yet its compiler warns of any use by name. */
    void listen() {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle reload = MethodHandles.lookup().bind(this, "reload", MethodType.methodType(void.class));
            Method handle = signal.getMethod("handle", signal, handler);
            Object hangUp = signal.getConstructor(String.class).newInstance("HUP");
            Object reloading =
                    MethodHandleProxies.asInterfaceInstance(handler, MethodHandles.dropArguments(reload, 0, signal));
            if (handler.getField("SIG_IGN").get(null).equals(handle.invoke(null, hangUp, reloading))) {
                // The JVM silently leaves a signal ignored that it inherited so, as under nohup.
                Function.getFunction("c", "signal").invokePointer(new Object[] {SIGHUP, SIG_DFL});
                handle.invoke(null, hangUp, reloading);
            }
        } catch (ReflectiveOperationException absent) {
            LOG.warn(
                    "This Java cannot catch SIGHUP ({}), so restart the daemon in place of a reload",
                    absent.toString());
        }
    }

    List<VmRule> rules() {
        return latest.rules();
    }

    boolean drained() {
        return latest.drained();
    }

    boolean failed() {
        return failed;
    }

    synchronized void reload() {
        try {
            latest = source.get();
            failed = false;
            LOG.info("Read the settings again; they have {} for VMs", Text.counted(rules().size(), "rule"));
            if (!latest.withReloadable(atStart).equals(atStart)) {
                LOG.warn("Settings other than vms and host.drained have changed, and take effect only at a restart");
            }
        } catch (BadInputException refused) {
            failed = true;
            LOG.error("The settings were refused, so the rules from before still apply: {}", refused.getMessage());
        }
    }
}
