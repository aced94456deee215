package io.virtdrift.daemon;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import io.virtdrift.support.UnavailableException;
import org.jspecify.annotations.Nullable;

/** Tells systemd how the daemon is. Outside a {@code Type=notify} unit it does nothing. */
public final class Notifier {
    private final @Nullable Function sdNotify;

    public Notifier() {
        try {
            sdNotify = System.getenv("NOTIFY_SOCKET") == null
                    ? null
                    : NativeLibrary.getInstance("libsystemd.so.0").getFunction("sd_notify");
        } catch (UnsatisfiedLinkError missing) {
            throw new UnavailableException(
                    "cannot load libsystemd.so.0 to report to systemd; install it, and allow programs to run from the temporary folder",
                    missing);
        }
    }

    public void ready() {
        send("READY=1");
    }

    public void alive() {
        send("WATCHDOG=1");
    }

    public void stopping() {
        send("STOPPING=1");
    }

    private void send(String state) {
        if (sdNotify != null) {
            sdNotify.invokeInt(new Object[] {0, state});
        }
    }
}
