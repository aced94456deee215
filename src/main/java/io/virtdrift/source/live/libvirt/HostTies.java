package io.virtdrift.source.live.libvirt;

import java.util.function.Predicate;

/** Finds what in a domain's XML keeps libvirt or QEMU from migrating it live. */
final class HostTies {
    private HostTies() {}

    /** Empty for nothing. */
    static String of(XmlElement domain) {
        XmlElement devices = domain.child("devices");
        if (devices.child("hostdev").exists()
                || any(devices, "interface", port -> port.attribute("type").equals("hostdev"))) {
            return "a passed-through device";
        }
        if (any(devices, "tpm", tpm -> tpm.child("backend").attribute("type").equals("passthrough"))) {
            return "the host's TPM";
        }
        if (devices.child("filesystem").exists()) {
            return "a folder of the host";
        }
        if (any(devices, "shmem", memory -> !memory.attribute("role").equals("master"))) {
            return "memory that it shares";
        }
        if (domain.child("launchSecurity").exists()) {
            return "encrypted memory";
        }
        boolean fixedRate = any(
                domain.child("clock"),
                "timer",
                timer -> timer.attribute("name").equals("tsc")
                        && !timer.attribute("frequency").isEmpty());
        return !fixedRate
                        && any(
                                domain.child("cpu"),
                                "feature",
                                feature -> feature.attribute("name").equals("invtsc")
                                        && feature.attribute("policy").equals("require"))
                ? "the host's clock rate (invtsc)"
                : "";
    }

    private static boolean any(XmlElement parent, String name, Predicate<XmlElement> test) {
        return parent.children(name).stream().anyMatch(test);
    }
}
