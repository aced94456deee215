package io.virtdrift.source.live.libvirt;

import org.libvirt.LibvirtException;

/** A libvirt call failed. It has no stack trace, because a VM that stops in mid-reading is ordinary. */
public final class CallFailure extends Exception {
    static final int NO_LIBRARY = -1;

    /** Libvirt's {@code VIR_ERR_NO_SUPPORT}. */
    static final int UNSUPPORTED = 3;

    private static final int OTHER = 1;

    private final int code;

    CallFailure(int code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    static CallFailure of(LibvirtException failure) {
        return new CallFailure(OTHER, String.valueOf(failure.getMessage()));
    }

    /** The calling thread's last error. */
    static CallFailure last() {
        return new CallFailure(
                NativeCalls.virGetLastErrorCode(),
                NativeCalls.virGetLastErrorMessage().getString(0, "UTF-8"));
    }

    int code() {
        return code;
    }

    public boolean noLibrary() {
        return code == NO_LIBRARY;
    }

    /** What an operator can do about a failure to connect. */
    public String remedy() {
        if (noLibrary()) {
            return "install it (libvirt0 on Debian and Ubuntu, libvirt-libs on Fedora and RHEL)";
        }
        String message = String.valueOf(getMessage());
        if (message.contains("Permission denied") || message.contains("authentication")) {
            return "let this user open libvirt's read-only socket (unix_sock_ro_perms and auth_unix_ro in libvirtd.conf, or polkit's org.libvirt.unix.monitor)";
        }
        return "start libvirtd or virtqemud, or correct libvirt.uri";
    }
}
