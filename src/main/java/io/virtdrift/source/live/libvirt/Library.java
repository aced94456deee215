package io.virtdrift.source.live.libvirt;

import com.sun.jna.NativeLibrary;
import io.virtdrift.support.Threads;
import org.libvirt.Connect;
import org.libvirt.LibvirtException;
import org.libvirt.jna.Libvirt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads libvirt's client library and runs its event loop, once for the process. */
final class Library {
    private static final Logger LOG = LoggerFactory.getLogger(Library.class);

    /** Each failure reaches its caller. Without this, libvirt would also print it. */
    private static final Libvirt.VirErrorCallback SILENCE = (data, error) -> {};

    private static boolean loaded;

    private Library() {}

    static synchronized void load() throws CallFailure {
        if (loaded) {
            return;
        }
        try {
            // A class whose initialiser fails stays broken, so look before libvirt-java does.
            NativeLibrary.getInstance("virt");
            Connect.setErrorCallback(SILENCE);
            org.libvirt.Library.initEventLoop();
        } catch (LinkageError missing) {
            throw new CallFailure(CallFailure.NO_LIBRARY, "cannot load libvirt's client library");
        } catch (LibvirtException failure) {
            throw CallFailure.of(failure);
        }
        Threads.named("libvirt-events").newThread(Library::runEventLoop).start();
        loaded = true;
    }

    private static void runEventLoop() {
        try {
            org.libvirt.Library.runEventLoop();
        } catch (LibvirtException | InterruptedException failure) {
            LOG.error(
                    "Libvirt's event loop ended ({}), so changes to VMs show later; restart the daemon",
                    failure.getMessage());
        }
    }
}
